package dev.typedmx.internal.api.steps;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reshapes that read no extent, so that a trace serves every size. No array may be empty. */
public final class FreeAxes {
  private FreeAxes() {}

  /**
   * An array with the axes from one up to another as a single axis. No axes give an extent of 1.
   */
  public static NDArray merge(StepScope s, NDArray a, int from, int to) {
    NDArray merged = from == to ? s.np.expandDims(a, from) : a;
    // To the classic reshape, 0 keeps an axis, -3 joins two, and -2 keeps the rest.
    Shape pair = Extents.append(Shape.of(new long[from]), -3, -2);
    for (int axis = from + 1; axis < to; axis++) {
      merged = s.nd.reshape(merged, pair);
    }
    return merged;
  }

  /** An array with the first axes of another in place of its own first, as before a merge. */
  public static NDArray unmerge(StepScope s, NDArray a, NDArray like, int axes) {
    return switch (axes) {
      case 0 -> s.np.squeeze(a, o -> o.axis(0));
      case 1 -> a;
      default -> s.nd.reshapeLike(a, like, o -> o.lhsBegin(0).lhsEnd(1).rhsBegin(0).rhsEnd(axes));
    };
  }

  /** A range of one axis, with Python's bounds, on any number of axes. */
  public static NDArray slice(
      StepScope s, NDArray a, int axis, @Nullable Long start, @Nullable Long stop, long step) {
    if (a.shape().ndim() > StepScope.MAX_KERNEL_AXES) {
      return s.np.take(a, slice(s, s.positions(a, axis), 0, start, stop, step), o -> o.axis(axis));
    }
    @Nullable Long[] begin = new Long[axis + 1];
    @Nullable Long[] end = new Long[axis + 1];
    begin[axis] = start;
    end[axis] = stop;
    long[] steps = IntStream.rangeClosed(0, axis).mapToLong(i -> i == axis ? step : 1).toArray();
    return s.nd.slice(a, begin, end, o -> o.step(steps));
  }

  /** Float32 zeros in the shape that some arrays broadcast to. */
  public static NDArray sharedZeros(StepScope s, List<NDArray> arrays) {
    return arrays.stream()
        .map(a -> s.np.zerosLike(s.as(a, DType.FLOAT32)))
        .reduce(s.np::add)
        .orElseThrow();
  }

  /** Matrices, repeated to the batch that they share with others. */
  public static NDArray inSharedBatch(StepScope s, NDArray matrices, NDArray others) {
    long[] first = {0};
    NDArray corners = s.take(s.take(others, first, -1), first, -2);
    return s.np.multiply(matrices, s.np.onesLike(s.as(corners, matrices.dtype())));
  }
}
