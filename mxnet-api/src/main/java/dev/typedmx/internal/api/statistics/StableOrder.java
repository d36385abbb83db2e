package dev.typedmx.internal.api.statistics;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.api.ops.Np;
import dev.typedmx.internal.api.steps.Along;
import dev.typedmx.internal.api.steps.StepScope;

/**
 * Sorts that leave ties in their order, which the library's does not. Each run of equal values is
 * numbered, and a second sort goes by that number and then by position. No step reads a shape.
 */
final class StableOrder {
  private final StepScope s;
  private final int axis;
  private final boolean ascending;

  /** The array, with its axis last. */
  private final NDArray rows;

  StableOrder(StepScope s, Along along, boolean ascending) {
    this.s = s;
    this.axis = along.axis();
    this.ascending = ascending;
    rows = swapped(along.array());
  }

  NDArray positions() {
    return swapped(order());
  }

  /** Among equal values, only the two zeros can be told apart. */
  NDArray values() {
    NDArray flat = s.np.ravel(rows);
    NDArray places = s.nd.reshapeLike(s.positions(flat, 0), rows);
    NDArray rowStarts = s.np.subtract(places, s.np.mod(places, length()));
    return swapped(s.np.take(flat, s.np.add(rowStarts, order())));
  }

  private NDArray order() {
    StepScope constants = s.paused();
    Np np = constants.np;
    NDArray loose = constants.nd.argsort(rows, o -> o.axis(-1).isAscend(ascending));
    NDArray sorted = constants.nd.sort(rows, o -> o.axis(-1).isAscend(ascending));
    // The first of a row is compared with the last, which shifts all its numbers alike.
    NDArray previous = np.roll(sorted, 1, o -> o.axis(-1));
    NDArray starts = np.notEqual(sorted, previous);
    if (rows.dtype().isFloatingPoint()) {
      starts = np.bitwiseXor(starts, np.bitwiseAnd(np.isnan(sorted), np.isnan(previous)));
    }
    NDArray runs = np.cumsum(s.as(starts, DType.INT64), o -> o.axis(-1));
    NDArray keys = np.add(np.multiply(runs, length()), loose);
    return np.mod(constants.nd.sort(keys, o -> o.axis(-1)), length());
  }

  private NDArray length() {
    return s.extent(rows, rows.shape().ndim() - 1);
  }

  private NDArray swapped(NDArray a) {
    int last = a.shape().ndim() - 1;
    return axis == last ? a : s.np.swapaxes(a, axis, last);
  }
}
