package dev.typedmx.internal.api.statistics;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.api.ops.Np;
import dev.typedmx.internal.api.steps.StepScope;
import java.util.Set;

/**
 * Where quantiles lie among sorted elements, counting from 0. A place between two elements stands
 * for a mixture of them. The arithmetic is in NumPy's order, since a rounding can change which
 * element is chosen.
 *
 * @param n the number of elements, in float64
 * @param q the fractions, in float64
 */
record QuantilePlaces(StepScope s, NDArray n, NDArray q) {
  private static final Set<String> CHOOSING =
      Set.of("lower", "higher", "nearest", "inverted_cdf", "closest_observation");

  /** Whether a method always gives one of the elements. */
  static boolean chooses(String method) {
    return CHOOSING.contains(method);
  }

  NDArray by(String method) {
    Np np = s.np;
    return switch (method) {
      case "linear" -> linear();
      case "lower" -> np.floor(linear());
      case "higher" -> np.ceil(linear());
      case "nearest" -> np.rint(linear());
      case "midpoint" -> middle(np.floor(linear()), np.ceil(linear()));
      case "inverted_cdf" -> inside(np.ceil(step()));
      case "averaged_inverted_cdf" -> inside(middle(np.ceil(step()), np.add(np.floor(step()), 1)));
      case "closest_observation" -> inside(np.rint(step()));
      case "interpolated_inverted_cdf" -> plotted(0, 1);
      case "hazen" -> plotted(0.5, 0.5);
      case "weibull" -> plotted(0, 0);
      case "median_unbiased" -> plotted(1.0 / 3, 1.0 / 3);
      case "normal_unbiased" -> plotted(3.0 / 8, 3.0 / 8);
      default ->
          throw new IllegalArgumentException("There is no method of quantiles called " + method);
    };
  }

  private NDArray linear() {
    return s.np.multiply(q, last());
  }

  /** Where the distribution function reaches the fraction. */
  private NDArray step() {
    return s.np.subtract(s.np.multiply(q, n), 1);
  }

  /**
   * Hyndman and Fan's family, in which element k of n has the fraction (k - α) / (n + 1 - α - β).
   */
  private NDArray plotted(double alpha, double beta) {
    NDArray shift = s.np.add(s.np.multiply(q, 1 - alpha - beta), alpha);
    return inside(s.np.subtract(s.np.add(s.np.multiply(q, n), shift), 1));
  }

  private NDArray middle(NDArray low, NDArray high) {
    return s.np.multiply(s.np.add(low, high), 0.5);
  }

  private NDArray inside(NDArray places) {
    return s.np.clip(places, s.constant(0L, DType.FLOAT64), last());
  }

  private NDArray last() {
    return s.np.subtract(n, 1);
  }
}
