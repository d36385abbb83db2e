package dev.typedmx.internal.api.indexing;

import dev.typedmx.Shape;
import dev.typedmx.internal.api.steps.Extents;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.LongStream;

/** The elements that some indices choose from an array of a known shape, by NumPy's rules. */
final class Selection {
  /** Stands in for an axis whose positions come from the picks. */
  private static final Span PICKED = new Span(0, 1, 1);

  private final Shape source;
  private final Picks picks;
  private final List<Span> spans = new ArrayList<>();
  private final List<Long> extents = new ArrayList<>();
  private final long[] picked;

  /** The axes from this one on are taken whole, so they move as contiguous rows. */
  private int leadingAxes;

  /** The picks' place, among the source's axes and among the result's. */
  private int picksAxis = -1;

  private int picksResultAxis;

  Selection(Shape source, List<Subscript> indices) {
    this.source = source;
    this.picks = new Picks(source);
    int spare = spareAxes(indices);
    boolean afterPick = false;
    for (Subscript index : indices) {
      if (index.isPick() && !afterPick) {
        boolean separated = picksAxis >= 0;
        picksAxis = separated ? 0 : spans.size();
        picksResultAxis = separated ? 0 : extents.size();
      }
      afterPick = index.isPick();
      add(index, spare);
    }
    addWhole(source.ndim() - spans.size());
    extents.addAll(picksResultAxis, LongStream.of(picks.shape().toArray()).boxed().toList());
    picked = picks.offsets(leadingAxes);
  }

  private int spareAxes(List<Subscript> indices) {
    int used = indices.stream().mapToInt(Subscript::axes).sum();
    if (indices.stream().filter(Subscript.Marker.ELLIPSIS::equals).count() > 1) {
      throw new IllegalArgumentException("Only one index can be an ellipsis");
    }
    if (used > source.ndim()) {
      throw new IllegalArgumentException(
          "Too many indices: they stand for %s axes, and shape %s has %s"
              .formatted(used, source, source.ndim()));
    }
    return source.ndim() - used;
  }

  private void add(Subscript index, int spare) {
    int axis = spans.size();
    if (index instanceof Subscript.Slice range) {
      addSpan(range.on(source.get(axis)));
    } else if (index instanceof Subscript.At at) {
      addDropped(1, new Span(Picks.checked(at.position(), axis, source.get(axis)), 1, 1));
    } else if (index instanceof Subscript.Listed list) {
      picks.addList(list.positions(), axis);
      addDropped(1, PICKED);
    } else if (index instanceof Subscript.Positions positions) {
      picks.addArray(positions.array(), axis);
      addDropped(1, PICKED);
    } else if (index instanceof Subscript.Mask mask) {
      picks.addMask(mask.array(), axis);
      addDropped(mask.array().shape().ndim(), PICKED);
    } else if (index == Subscript.Marker.NEW_AXIS) {
      extents.add(1L);
    } else {
      addWhole(spare);
    }
  }

  private void addWhole(int axes) {
    for (int i = 0; i < axes; i++) {
      addSpan(new Span(0, source.get(spans.size()), 1));
    }
  }

  private void addSpan(Span span) {
    if (!span.covers(source.get(spans.size()))) {
      leadingAxes = spans.size() + 1;
    }
    spans.add(span);
    extents.add(span.count());
  }

  private void addDropped(int axes, Span span) {
    spans.addAll(Collections.nCopies(axes, span));
    leadingAxes = spans.size();
  }

  /** The shape of what is chosen. */
  Shape shape() {
    return Shape.of(extents.stream().mapToLong(Long::longValue).toArray());
  }

  /** Whether the spans say it all, with no index array or mask. */
  boolean isSlice() {
    return picks.isEmpty();
  }

  /** One for each axis of the source. */
  List<Span> spans() {
    return spans;
  }

  /** The source's first axes, each of whose cells is a row that is chosen whole or not at all. */
  Shape grid() {
    return Extents.between(source, 0, leadingAxes);
  }

  Shape row() {
    return Extents.between(source, leadingAxes, source.ndim());
  }

  /**
   * Lists of offsets in the flattened grid. The chosen rows are at all the sums of one offset from
   * each list, with the last list varying fastest.
   */
  List<long[]> terms() {
    List<long[]> terms = new ArrayList<>();
    for (int axis = 0; axis < leadingAxes; axis++) {
      terms.add(spans.get(axis).times(Extents.between(source, axis + 1, leadingAxes).size()));
    }
    terms.add(picksTerm(), picked);
    return terms;
  }

  /** Which of the terms holds the picks: the only one in which an offset can repeat. */
  int picksTerm() {
    return Math.max(picksAxis, 0);
  }
}
