package dev.typedmx.internal.api.indexing;

import static java.util.Collections.nCopies;

import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.internal.api.indexing.Subscript.Marker;
import dev.typedmx.internal.api.indexing.Subscript.Slice;
import dev.typedmx.internal.api.steps.FreeAxes;
import dev.typedmx.internal.api.steps.StepScope;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Indexes with the bounds as they were written, so that a trace serves any extents. */
final class FreeIndexing {
  private FreeIndexing() {}

  /**
   * Refuses indices that do not fit the example, and says whether they choose any of it. Steps for
   * an empty result would serve no other size.
   */
  static boolean takes(NDArray a, List<Subscript> indices) {
    Shape shape = StepScope.unnotedShape(a);
    return shape.ndim() > 0
        && indices.stream()
            .noneMatch(i -> i instanceof Subscript.Mask mask && mask.array().shape().ndim() == 0)
        && new Selection(shape, indices).shape().size() > 0;
  }

  /** It may be the array itself. */
  static NDArray get(StepScope s, NDArray a, List<Subscript> indices) {
    List<Subscript> spelled = withoutEllipsis(a.shape().ndim(), indices);
    boolean picks = spelled.stream().anyMatch(i -> i.isPick() && !(i instanceof Subscript.At));
    NDArray result = sliced(s, a, spelled, picks);
    FreePicks chosen = new FreePicks(s);
    int axis = 0;
    for (Subscript index : spelled) {
      int at = axis;
      if (index == Marker.NEW_AXIS) {
        result = s.np.expandDims(result, at);
        axis++;
      } else if (index instanceof Subscript.At && !picks) {
        // For a position that is not there the slice is empty, which this refuses.
        result = s.np.squeeze(result, o -> o.axis(at));
      } else {
        if (index.isPick()) {
          chosen.add(index, at);
        }
        axis += index.axes();
      }
    }
    return picks ? chosen.from(result, FreePicks.areTogether(indices)) : result;
  }

  /** Among picks, a single position is a pick too, and so its axis stays whole. */
  private static NDArray sliced(StepScope s, NDArray a, List<Subscript> spelled, boolean picks) {
    List<Slice> ranges = new ArrayList<>();
    for (Subscript index : spelled) {
      ranges.addAll(nCopies(index.axes(), picks && index.isPick() ? Slice.WHOLE : range(index)));
    }
    if (a.shape().ndim() <= StepScope.MAX_KERNEL_AXES
        && !ranges.stream().allMatch(Slice.WHOLE::equals)) {
      @Nullable Long[] begin = ranges.stream().map(Slice::start).toArray(Long[]::new);
      @Nullable Long[] end = ranges.stream().map(Slice::stop).toArray(Long[]::new);
      long[] steps = ranges.stream().mapToLong(Slice::step).toArray();
      return s.nd.slice(a, begin, end, o -> o.step(steps));
    }
    NDArray result = a;
    for (int axis = 0; axis < ranges.size(); axis++) {
      Slice range = ranges.get(axis);
      if (!range.equals(Slice.WHOLE)) {
        result = FreeAxes.slice(s, result, axis, range.start(), range.stop(), range.step());
      }
    }
    return result;
  }

  private static List<Subscript> withoutEllipsis(int ndim, List<Subscript> indices) {
    int spare = ndim - indices.stream().mapToInt(Subscript::axes).sum();
    List<Subscript> spelled = new ArrayList<>();
    for (Subscript index : indices) {
      spelled.addAll(index == Marker.ELLIPSIS ? nCopies(spare, Slice.WHOLE) : List.of(index));
    }
    return spelled;
  }

  private static Slice range(Subscript index) {
    if (index instanceof Subscript.At at) {
      return new Slice(at.position(), at.position() == -1 ? null : at.position() + 1, 1);
    }
    return index instanceof Slice range ? range.withinInts() : Slice.WHOLE;
  }
}
