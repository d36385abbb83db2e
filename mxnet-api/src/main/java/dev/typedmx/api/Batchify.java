package dev.typedmx.api;

import dev.typedmx.Item;
import dev.typedmx.NDArray;
import dev.typedmx.Pair;
import dev.typedmx.Triple;
import dev.typedmx.internal.api.data.Groups;

/**
 * Merges samples into a batch of the same form, in which each array has a new first axis. On MXNet
 * 2.0, {@code mx.batchify()} makes those for single arrays, and {@link #group} joins them.
 *
 * <p>It holds no native memory and belongs to no scope.
 *
 * @param <T> the form of a sample, and of a batch
 */
@FunctionalInterface
public interface Batchify<T extends Item> extends BatchFunction<T, T> {
  /**
   * {@return a function for pairs}
   *
   * @param first merges the first arrays
   * @param second merges the second arrays
   */
  static Batchify<Pair> group(Batchify<NDArray> first, Batchify<NDArray> second) {
    return new Groups.OfPairs(first, second);
  }

  /**
   * {@return a function for pairs whose first arrays become two, such as a batch and its lengths}
   *
   * @param first gives the first and second arrays of a batch
   * @param second gives the third
   */
  static BatchFunction<Pair, Triple> groupToTriple(
      BatchFunction<NDArray, Pair> first, Batchify<NDArray> second) {
    return new Groups.Widening(first, second);
  }

  /**
   * {@return a function for triples}
   *
   * @param first merges the first arrays
   * @param second merges the second arrays
   * @param third merges the third arrays
   */
  static Batchify<Triple> group(
      Batchify<NDArray> first, Batchify<NDArray> second, Batchify<NDArray> third) {
    return new Groups.OfTriples(first, second, third);
  }

  /**
   * {@return a batch of Java arrays, each of which is a float32 sample}
   *
   * @param <B> the form of the batch
   * @param mx owns the batch
   * @param function merges the samples
   * @param rows the samples
   */
  static <B extends Item> B rows(MX mx, BatchFunction<NDArray, B> function, float[]... rows) {
    return Groups.ofRows(mx, function, rows, MX::array);
  }

  /**
   * {@return a batch of Java arrays, each of which is a float64 sample}
   *
   * @param <B> the form of the batch
   * @param mx owns the batch
   * @param function merges the samples
   * @param rows the samples
   */
  static <B extends Item> B rows(MX mx, BatchFunction<NDArray, B> function, double[]... rows) {
    return Groups.ofRows(mx, function, rows, MX::array);
  }

  /**
   * {@return a batch of Java arrays, each of which is an int32 sample}
   *
   * @param <B> the form of the batch
   * @param mx owns the batch
   * @param function merges the samples
   * @param rows the samples
   */
  static <B extends Item> B rows(MX mx, BatchFunction<NDArray, B> function, int[]... rows) {
    return Groups.ofRows(mx, function, rows, MX::array);
  }

  /**
   * {@return a batch of Java arrays, each of which is an int64 sample}
   *
   * @param <B> the form of the batch
   * @param mx owns the batch
   * @param function merges the samples
   * @param rows the samples
   */
  static <B extends Item> B rows(MX mx, BatchFunction<NDArray, B> function, long[]... rows) {
    return Groups.ofRows(mx, function, rows, MX::array);
  }
}
