package dev.typedmx.internal.api.classic;

import dev.typedmx.NDArray;
import dev.typedmx.internal.api.steps.Parameters;
import dev.typedmx.internal.api.steps.StepScope;
import dev.typedmx.spi.Request;
import java.util.List;

/** Functions of float64 that the library computes in float32. */
public final class FullPrecision {
  // From here on, the asymptotic series of digamma has fifteen digits.
  private static final int SHIFT = 16;
  private static final double[] SERIES = {1.0 / 132, -1.0 / 240, 1.0 / 252, -1.0 / 120, 1.0 / 12};

  private FullPrecision() {}

  /**
   * {@return a leaky ReLU}
   *
   * @param request the call
   */
  public static List<NDArray> leaky(Request request) {
    NDArray x = request.inputs().get(0);
    // The operator keeps its slope as a float.
    double slope = Float.parseFloat(new Parameters(request).text("slope", "0.25"));
    return StepScope.all(
        request, s -> List.of(s.np.where(s.np.greater(x, 0), x, s.np.multiply(x, slope))));
  }

  /**
   * {@return a Gaussian error linear unit}
   *
   * @param request the call
   */
  public static List<NDArray> gelu(Request request) {
    NDArray x = request.inputs().get(0);
    return StepScope.all(
        request,
        s -> {
          NDArray share = s.np.add(s.nd.erf(s.np.multiply(x, Math.sqrt(0.5))), 1.0);
          return List.of(s.np.multiply(s.np.multiply(x, 0.5), share));
        });
  }

  /**
   * {@return the digamma function} The operator still gives its poles and its slope.
   *
   * @param request the call
   */
  public static List<NDArray> digamma(Request request) {
    NDArray x = request.inputs().get(0);
    return StepScope.all(
        request,
        s -> {
          NDArray coarse = s.run(request, x);
          StepScope paused = s.paused();
          NDArray fine = paused.np.where(paused.np.isfinite(coarse), digamma(paused, x), coarse);
          return List.of(s.restated(fine, coarse));
        });
  }

  /** Reflects what is below 1/2, and steps up to where the series holds. */
  private static NDArray digamma(StepScope s, NDArray x) {
    NDArray reflected = s.np.less(x, 0.5);
    NDArray z = s.np.where(reflected, s.np.subtract(1.0, x), x);
    NDArray far = s.np.add(z, SHIFT);
    NDArray square = s.np.power(far, -2.0);
    NDArray tail = s.np.zerosLike(x);
    for (double coefficient : SERIES) {
      tail = s.np.multiply(s.np.add(tail, coefficient), square);
    }
    NDArray sum = s.np.subtract(s.np.log(far), s.np.add(s.np.divide(0.5, far), tail));
    for (int step = 0; step < SHIFT; step++) {
      sum = s.np.subtract(sum, s.np.reciprocal(s.np.add(z, step)));
    }
    NDArray poles = s.np.divide(Math.PI, s.np.tan(s.np.multiply(x, Math.PI)));
    return s.np.where(reflected, s.np.subtract(sum, poles), sum);
  }
}
