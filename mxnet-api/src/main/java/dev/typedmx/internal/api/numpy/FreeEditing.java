package dev.typedmx.internal.api.numpy;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.api.ops.Np;
import dev.typedmx.internal.api.steps.Along;
import dev.typedmx.internal.api.steps.FreeAxes;
import dev.typedmx.internal.api.steps.StepScope;
import dev.typedmx.internal.api.steps.ValueChecks;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;

/**
 * {@link Editing} with the positions worked out by operators, so that a trace serves any extents.
 */
final class FreeEditing {
  private FreeEditing() {}

  /** The extent of the result follows the positions' values, since they may repeat. */
  static NDArray delete(StepScope s, Along along, NDArray obj) {
    NDArray kept = obj.dtype() == DType.BOOL ? unflagged(s, along, obj) : unlisted(s, along, obj);
    return s.np.take(along.array(), s.np.flatnonzero(kept), o -> o.axis(along.axis()));
  }

  /** No two of the positions name one slice of the example. */
  static NDArray delete(StepScope s, Along along, long[] distinct) {
    Np np = s.np;
    NDArray kept = unlisted(s, along, s.array(distinct));
    NDArray all = s.positions(along.array(), along.axis());
    NDArray extent = s.extent(along.array(), along.axis());
    NDArray keptFirst = np.sort(np.where(kept, all, extent));
    NDArray chosen = FreeAxes.slice(s, keptFirst, 0, null, (long) -distinct.length, 1);
    if (LongStream.of(distinct).anyMatch(i -> (i < 0) != (distinct[0] < 0))) {
      chosen =
          ValueChecks.provided(
              s,
              chosen,
              np.equal(np.add(np.sum(kept), (long) distinct.length), extent),
              "delete was traced where each of "
                  + Arrays.toString(distinct)
                  + " is another position. Trace it for this extent.");
    }
    return np.take(along.array(), chosen, o -> o.axis(along.axis()));
  }

  private static NDArray unflagged(StepScope s, Along along, NDArray flags) {
    // Unlike NumPy's sum, this one refuses another extent.
    NDArray zeros = s.np.zerosLike(s.positions(along.array(), along.axis()));
    return s.np.equal(s.nd.elemwiseAdd(zeros, s.as(s.np.ravel(flags), DType.INT64)), 0);
  }

  private static NDArray unlisted(StepScope s, Along along, NDArray listed) {
    NDArray all = s.positions(along.array(), along.axis());
    NDArray gone = s.np.take(all, s.np.ravel(listed));
    return s.as(
        s.nd.contrib().indexCopy(s.np.onesLike(all), gone, s.np.zerosLike(gone)), DType.BOOL);
  }

  /** The values have the array's dtype and number of axes. */
  static NDArray insert(StepScope s, Along along, NDArray obj, NDArray values) {
    Np np = s.np;
    NDArray a = along.array();
    int axis = along.axis();
    NDArray extent = s.extent(a, axis);
    NDArray given = s.as(np.ravel(obj), DType.INT64);
    NDArray places =
        ValueChecks.provided(
            s,
            np.where(np.less(given, 0), np.add(given, extent), given),
            np.lessEqual(np.abs(given), extent),
            "insert was given a position outside the extent");
    // One position takes all the values, and one slice of values goes to all the positions.
    places = np.add(places, np.zerosLike(s.positions(values, axis)));
    NDArray added = s.broadcastLike(values, np.take(a, np.zerosLike(places), o -> o.axis(axis)));
    // Each new slice ranks just before the one at its position, and after earlier ones.
    NDArray ranks =
        np.concatenate(
            List.of(np.add(np.multiply(s.positions(a, axis), 2), 1), np.multiply(places, 2)));
    NDArray order =
        np.argsort(np.add(np.multiply(ranks, s.extent(ranks, 0)), s.positions(ranks, 0)));
    return np.take(np.concatenate(List.of(a, added), o -> o.axis(axis)), order, o -> o.axis(axis));
  }
}
