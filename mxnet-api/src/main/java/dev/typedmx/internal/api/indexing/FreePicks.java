package dev.typedmx.internal.api.indexing;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.internal.api.steps.FreeAxes;
import dev.typedmx.internal.api.steps.StepScope;
import dev.typedmx.internal.api.steps.ValueChecks;
import dev.typedmx.internal.edge.NDArrays;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** {@link Picks} as operators, for a trace, which has neither their values nor the extents. */
final class FreePicks {
  private record Part(Subscript index, int axis) {}

  private final StepScope s;
  private final List<Part> parts = new ArrayList<>();

  FreePicks(StepScope s) {
    this.s = s;
  }

  /** Whether nothing stands between the picks. NumPy puts any others first in the result. */
  static boolean areTogether(List<Subscript> indices) {
    return indices.stream()
        .dropWhile(i -> !i.isPick())
        .dropWhile(Subscript::isPick)
        .noneMatch(Subscript::isPick);
  }

  void add(Subscript index, int axis) {
    parts.add(new Part(index, axis));
  }

  /** Makes one axis of all that are picked from, and takes the offsets along it. */
  NDArray from(NDArray a, boolean together) {
    long[] axes =
        parts.stream()
            .flatMapToLong(p -> LongStream.range(p.axis, p.axis + p.index.axes()))
            .toArray();
    int first = together ? (int) axes[0] : 0;
    NDArray moved =
        together ? a : s.np.moveaxis(a, axes, LongStream.range(0, axes.length).toArray());
    NDArray offsets = positions(a, parts.get(0));
    for (Part part : parts.subList(1, parts.size())) {
      for (int i = 0; i < part.index.axes(); i++) {
        offsets = s.np.multiply(offsets, s.np.squeeze(s.extent(a, part.axis + i), o -> o.axis(0)));
      }
      offsets = s.np.add(offsets, positions(a, part));
    }
    return s.np.take(
        FreeAxes.merge(s, moved, first, first + axes.length), offsets, o -> o.axis(first));
  }

  /** Beside others they must be checked, and counted from the start. Alone, take does both. */
  private NDArray positions(NDArray a, Part part) {
    if (part.index instanceof Subscript.Mask mask) {
      return flagged(a, mask.array(), part.axis);
    }
    NDArray given =
        part.index instanceof Subscript.At at
            ? s.constant(at.position(), DType.INT64)
            : part.index instanceof Subscript.Listed list
                ? s.array(list.positions())
                : ((Subscript.Positions) part.index).array();
    return parts.size() == 1 ? given : s.np.take(s.positions(a, part.axis), given);
  }

  private NDArray flagged(NDArray a, NDArray mask, int axis) {
    int axes = mask.shape().ndim();
    if (NDArrays.hasValues(mask)) {
      // Reading the extents that a constant covers fixes them.
      IntStream.range(axis, axis + axes).forEach(a.shape()::get);
      return s.array(Picks.flagged(mask));
    }
    NDArray covered = s.nd.sliceAxis(s.nd.shapeArray(a), 0, axis, (long) axis + axes);
    NDArray fitting =
        ValueChecks.provided(
            s,
            mask,
            s.np.equal(covered, s.nd.shapeArray(mask)),
            "A mask must have the extents of the axes that it stands for");
    return s.np.ravel(s.npx.nonzero(s.np.ravel(fitting)));
  }
}
