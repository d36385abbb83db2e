package dev.typedmx.internal.api.training;

import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.internal.api.steps.StepScope;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The losses of a batch, before they become one number.
 *
 * @param counts how much each counts toward the divisor of their mean; null if each counts 1
 */
public record Terms(NDArray values, @Nullable NDArray counts) {
  Terms(NDArray values) {
    this(values, null);
  }

  /** Weights are one for each term, or for each position on the first axes. */
  public Terms weighted(StepScope s, NDArray weights) {
    int axes = Math.min(weights.shape().ndim(), values.shape().ndim());
    long[] extents = StepScope.unnotedShape(values).toArray();
    Targets.checkShape(
        "weights",
        weights,
        Shape.of(Arrays.copyOf(extents, axes)),
        "that of the terms' first axes");
    NDArray spread = Targets.weights(s, "weights", s.cast(weights, values.dtype()));
    while (spread.shape().ndim() < extents.length) {
      spread = s.np.expandDims(spread, -1);
    }
    return new Terms(times(s, spread, values), counts);
  }

  /** It is 0 if nothing counts. */
  public NDArray mean(StepScope s) {
    if (counts == null) {
      return s.np.mean(values);
    }
    NDArray total = s.np.sum(counts);
    return s.np.divide(
        s.np.sum(values), s.np.add(total, s.as(s.np.equal(total, 0.0), total.dtype())));
  }

  /** A product in which a weight of 0 cancels even an infinity, such as the log of 0. */
  static NDArray times(StepScope s, NDArray weights, NDArray values) {
    NDArray finite = s.np.where(s.np.isinf(values), s.np.zerosLike(values), values);
    return s.np.multiply(weights, s.np.where(s.np.equal(weights, 0.0), finite, values));
  }
}
