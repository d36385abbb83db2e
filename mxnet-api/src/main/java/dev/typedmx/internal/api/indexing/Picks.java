package dev.typedmx.internal.api.indexing;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.internal.api.steps.Extents;
import dev.typedmx.internal.api.steps.StepScope;
import dev.typedmx.internal.edge.NDArrays;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * What the index arrays and masks of one expression pick together. They are read into Java, since
 * the library would write wherever a bad position points.
 */
final class Picks {
  /** Positions on the axes from {@code axis} up to {@code end}, counted as if those were one. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Part(long[] positions, Shape shape, int axis, int end) {}

  private final Shape source;
  private final List<Part> parts = new ArrayList<>();
  private Shape shape = Shape.of();

  Picks(Shape source) {
    this.source = source;
  }

  static long checked(long position, int axis, long extent) {
    if (position < -extent || position >= extent) {
      throw new IndexOutOfBoundsException(
          "Index " + position + " is out of bounds for axis " + axis + " with size " + extent);
    }
    return position < 0 ? position + extent : position;
  }

  void addList(long[] positions, int axis) {
    add(new Part(positions, Shape.of(positions.length), axis, axis + 1));
  }

  void addArray(NDArray array, int axis) {
    if (array.dtype() == DType.BOOL || array.dtype().isFloatingPoint()) {
      throw new IllegalArgumentException(
          "An index array must hold integers, but is "
              + array.dtype().numpyName()
              + ". Cast it to INT64, or use Index.mask for booleans.");
    }
    if (!NDArrays.hasValues(array)) {
      addUnknown(StepScope.unnotedShape(array), axis, axis + 1);
      return;
    }
    long[] positions;
    try {
      positions = array.toLongArray();
    } catch (ArithmeticException e) {
      throw new IndexOutOfBoundsException(
          "An index above 2^63 - 1 is out of bounds for axis "
              + axis
              + " with size "
              + source.get(axis));
    }
    if (array.shape().ndim() == 0) {
      checked(positions[0], axis, source.get(axis));
    }
    add(new Part(positions, array.shape(), axis, axis + 1));
  }

  void addMask(NDArray mask, int axis) {
    if (mask.dtype() != DType.BOOL) {
      throw new IllegalArgumentException(
          "A mask must be bool, but is "
              + mask.dtype().numpyName()
              + ". Cast it to BOOL, or use Index.array for positions.");
    }
    int end = axis + mask.shape().ndim();
    Shape covered = Extents.between(source, axis, end);
    if (!StepScope.unnotedShape(mask).equals(covered)) {
      throw new IllegalArgumentException(
          "A mask at axis %s of shape %s must have shape %s, but has %s"
              .formatted(axis, source, covered, mask.shape()));
    }
    if (!NDArrays.hasValues(mask)) {
      addUnknown(Shape.of(1), axis, end);
    } else {
      long[] positions = flagged(mask);
      add(new Part(positions, Shape.of(positions.length), axis, end));
    }
  }

  /** The positions in a flattened mask at which it is true. */
  static long[] flagged(NDArray mask) {
    byte[] flags = mask.toRawBytes();
    return IntStream.range(0, flags.length).filter(i -> flags[i] != 0).asLongStream().toArray();
  }

  /** A traced array has no values. Zeros let the rest be checked for {@link FreeIndexing}. */
  private void addUnknown(Shape picked, int axis, int end) {
    add(new Part(new long[Math.toIntExact(picked.size())], picked, axis, end));
  }

  private void add(Part part) {
    parts.add(part);
    shape =
        Extents.broadcast(shape, part.shape)
            .orElseThrow(
                () ->
                    new IllegalArgumentException(
                        "Index arrays and masks that pick shapes "
                            + parts.stream().map(Part::shape).toList()
                            + " cannot be broadcast together"));
  }

  boolean isEmpty() {
    return parts.isEmpty();
  }

  Shape shape() {
    return shape;
  }

  /** Where each pick lies, among the cells of the source's first {@code axes} axes. */
  long[] offsets(int axes) {
    if (shape.size() > Integer.MAX_VALUE - 8) {
      throw new IllegalArgumentException(
          "Index arrays that broadcast to " + shape + " pick too much at once. Index in parts.");
    }
    long[] offsets = new long[(int) shape.size()];
    for (Part part : parts) {
      long extent = Extents.between(source, part.axis, part.end).size();
      long stride = Extents.between(source, Math.min(part.end, axes), axes).size();
      for (int i = 0; i < offsets.length; i++) {
        offsets[i] += stride * checked(part.positions[place(i, part)], part.axis, extent);
      }
    }
    return offsets;
  }

  /** Which of a part's positions broadcasting puts at a place in the common shape. */
  private int place(int common, Part part) {
    if (part.positions.length == shape.size()) {
      return common;
    }
    long rest = common;
    long place = 0;
    long stride = 1;
    for (int axis = -1; axis >= -part.shape.ndim(); axis--) {
      place += rest % shape.get(axis) % part.shape.get(axis) * stride;
      stride *= part.shape.get(axis);
      rest /= shape.get(axis);
    }
    return (int) place;
  }
}
