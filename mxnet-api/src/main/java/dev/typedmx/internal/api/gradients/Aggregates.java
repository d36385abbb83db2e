package dev.typedmx.internal.api.gradients;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.ops.Np;
import dev.typedmx.internal.api.statistics.Quantiles;
import dev.typedmx.internal.api.statistics.Reductions;
import dev.typedmx.internal.api.steps.StepScope;
import dev.typedmx.spi.Request;
import java.util.List;

/** Reductions at ties and zeros, and those for which the library has no gradient. */
public final class Aggregates {
  private Aggregates() {}

  /**
   * {@return a maximum or a minimum} The elements that equal it, or are NaN, share its gradient
   * evenly.
   *
   * @param request the call
   */
  public static List<NDArray> extreme(Request request) {
    return Surrogates.one(
        request,
        (s, result) -> {
          NDArray rows = new ReducedAxes(request).rows(s, request.inputs().get(0));
          Np constants = s.paused().np;
          NDArray column = constants.reshape(result, Shape.of(rows.shape().get(0), 1));
          NDArray chosen =
              constants.bitwiseOr(constants.equal(rows, column), constants.isnan(rows));
          NDArray sums = s.np.sum(s.np.where(chosen, rows, 0), o -> o.axis(1));
          return s.np.divide(sums, constants.sum(chosen, o -> o.axis(1)));
        });
  }

  /**
   * {@return a product} Its gradient comes from multiplying in pairs, which never divides.
   *
   * @param request the call
   */
  public static List<NDArray> product(Request request) {
    return Surrogates.one(request, (s, result) -> inPairs(s, request, request.inputs().get(0)));
  }

  /**
   * {@return a product that passes over NaN}
   *
   * @param request the call
   */
  public static List<NDArray> productOfNumbers(Request request) {
    NDArray a = request.inputs().get(0);
    return Surrogates.one(
        request, (s, result) -> inPairs(s, request, s.np.where(s.np.isnan(a), 1, a)));
  }

  /**
   * {@return a norm, whose gradient is zero where it is zero}
   *
   * @param request the call
   */
  public static List<NDArray> norm(Request request) {
    return Surrogates.one(
        request,
        (s, result) -> {
          NDArray zero = s.np.equal(new ReducedAxes(request).aligned(s, result), 0);
          return s.run(request, Surrogates.held(s, zero, request.inputs().get(0)));
        });
  }

  /**
   * {@return a variance or a standard deviation}
   *
   * @param request the call
   */
  public static List<NDArray> spread(Request request) {
    return Surrogates.one(request, (s, result) -> Reductions.spread(s, request));
  }

  /**
   * {@return an average, and the sum of its weights}
   *
   * @param request the call
   */
  public static List<NDArray> averageAndWeight(Request request) {
    return Surrogates.all(request, (s, results) -> Reductions.weigh(s, request));
  }

  /**
   * {@return percentiles}
   *
   * @param request the call
   */
  public static List<NDArray> percentile(Request request) {
    return Surrogates.one(request, (s, result) -> Quantiles.compute(s, request, 100));
  }

  private static NDArray inPairs(StepScope s, Request request, NDArray a) {
    NDArray rows = s.as(new ReducedAxes(request).rows(s, a), DType.FLOAT64);
    NDArray ones = s.full(Shape.of(rows.shape().get(0), 1), 1.0, DType.FLOAT64);
    while (rows.shape().get(1) > 1) {
      NDArray even = rows.shape().get(1) % 2 == 0 ? rows : s.np.append(rows, ones, o -> o.axis(1));
      List<NDArray> halves = s.np.split(even, 2, o -> o.axis(1));
      rows = s.np.multiply(halves.get(0), halves.get(1));
    }
    return rows;
  }
}
