package dev.typedmx.api.nn;

import dev.typedmx.NDArray;
import dev.typedmx.api.MX;

/**
 * A measure that is summed over batches, as if they were one. Those of {@link Metrics} hold no
 * array, and any thread may use them.
 */
public interface Metric {
  /**
   * Counts a batch.
   *
   * @param mx runs the operators
   * @param predictions the scores or the predicted values
   * @param labels the true classes or values
   * @throws IllegalArgumentException if they do not fit each other; nothing is then counted
   */
  void add(MX mx, NDArray predictions, NDArray labels);

  /** {@return the measure of all that has been counted, or NaN if nothing has} */
  double value();

  /** Forgets what has been counted. */
  void reset();
}
