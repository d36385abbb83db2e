package dev.typedmx.internal.api.indexing;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.internal.api.steps.StepScope;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Indexes with the bounds as they were written, so that a trace serves any extents. */
final class FreeIndexing {
  private FreeIndexing() {}

  /** Whether the indices are ranges, and either positions or one list. Others mix their axes. */
  static boolean takes(int ndim, List<Subscript> indices) {
    long lists = indices.stream().filter(FreeIndexing::isList).count();
    return ndim > 0
        && ndim <= StepScope.MAX_KERNEL_AXES
        && indices.stream().noneMatch(Subscript.Mask.class::isInstance)
        && (lists == 0
            || (lists == 1 && indices.stream().noneMatch(Subscript.At.class::isInstance)));
  }

  /** The indices less any array, whose values a trace does not have. */
  static List<Subscript> checkable(List<Subscript> indices) {
    return indices.stream()
        .map(
            index ->
                index instanceof Subscript.Positions given && isIntegral(given.array())
                    ? Subscript.Slice.WHOLE
                    : index)
        .toList();
  }

  private static boolean isIntegral(NDArray array) {
    return !array.dtype().isFloatingPoint() && array.dtype() != DType.BOOL;
  }

  private static boolean isList(Subscript index) {
    return index instanceof Subscript.Listed || index instanceof Subscript.Positions;
  }

  /** The indices are known to fit the array's present shape. It may be the array itself. */
  static NDArray get(StepScope s, NDArray a, List<Subscript> indices) {
    List<Subscript> spelled = withoutEllipsis(a.shape().ndim(), indices);
    List<Subscript.Slice> ranges =
        spelled.stream()
            .filter(index -> index != Subscript.Marker.NEW_AXIS)
            .map(FreeIndexing::range)
            .toList();
    NDArray result = a;
    if (!ranges.stream().allMatch(Subscript.Slice.WHOLE::equals)) {
      @Nullable Long[] begin = ranges.stream().map(Subscript.Slice::start).toArray(Long[]::new);
      @Nullable Long[] end = ranges.stream().map(Subscript.Slice::stop).toArray(Long[]::new);
      long[] steps = ranges.stream().mapToLong(Subscript.Slice::step).toArray();
      result = s.nd.slice(a, begin, end, o -> o.step(steps));
    }
    int axis = 0;
    for (Subscript index : spelled) {
      int at = axis;
      if (index instanceof Subscript.At) {
        // For a position that is not there the slice is empty, which this refuses.
        result = s.np.squeeze(result, o -> o.axis(at));
        continue;
      } else if (index == Subscript.Marker.NEW_AXIS) {
        result = s.np.expandDims(result, at);
      } else if (index instanceof Subscript.Listed list) {
        result = s.take(result, list.positions(), at);
      } else if (index instanceof Subscript.Positions given) {
        result = s.np.take(result, given.array(), o -> o.axis(at));
        axis += given.array().shape().ndim() - 1;
      }
      axis++;
    }
    return result;
  }

  private static List<Subscript> withoutEllipsis(int ndim, List<Subscript> indices) {
    long spare = ndim - indices.stream().filter(i -> !(i instanceof Subscript.Marker)).count();
    List<Subscript> spelled = new ArrayList<>();
    for (Subscript index : indices) {
      if (index != Subscript.Marker.ELLIPSIS) {
        spelled.add(index);
      }
      for (int i = 0; index == Subscript.Marker.ELLIPSIS && i < spare; i++) {
        spelled.add(Subscript.Slice.WHOLE);
      }
    }
    return spelled;
  }

  private static Subscript.Slice range(Subscript index) {
    if (index instanceof Subscript.At at) {
      return new Subscript.Slice(at.position(), at.position() == -1 ? null : at.position() + 1, 1);
    }
    return index instanceof Subscript.Slice range ? range.withinInts() : Subscript.Slice.WHOLE;
  }
}
