package dev.typedmx.internal.api.steps;

import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Axes and positions, where negative ones count from the end. */
public final class Axes {
  private Axes() {}

  public static int of(long axis, Shape shape) {
    if (axis < -shape.ndim() || axis >= shape.ndim()) {
      throw new IllegalArgumentException("An array of shape " + shape + " has no axis " + axis);
    }
    return (int) (axis < 0 ? axis + shape.ndim() : axis);
  }

  /** A call's axes, counted from the start. Without any, it means them all. */
  public static long[] named(Parameters p, Shape shape) {
    if (!p.has("axis")) {
      return LongStream.range(0, shape.ndim()).toArray();
    }
    long[] axes = LongStream.of(p.integers("axis")).map(axis -> of(axis, shape)).toArray();
    if (LongStream.of(axes).distinct().count() < axes.length) {
      throw new IllegalArgumentException("An axis is given twice in " + p.text("axis", ""));
    }
    return axes;
  }

  public static long position(long index, long extent) {
    if (index < -extent || index >= extent) {
      throw outside(index, extent);
    }
    return index < 0 ? index + extent : index;
  }

  public static IllegalArgumentException outside(long index, long extent) {
    return new IllegalArgumentException("Position " + index + " is outside an extent of " + extent);
  }

  /** The extents of a shape, with others in place of one axis. */
  public static long[] replacing(Shape shape, int axis, long... extents) {
    long[] old = shape.toArray();
    return Stream.of(
            Arrays.stream(old, 0, axis),
            Arrays.stream(extents),
            Arrays.stream(old, axis + 1, old.length))
        .flatMapToLong(part -> part)
        .toArray();
  }

  /** A shape with extent 1 on every other axis. */
  public static Shape only(int axis, Shape shape) {
    return Shape.of(
        IntStream.range(0, shape.ndim()).mapToLong(i -> i == axis ? shape.get(i) : 1).toArray());
  }

  /** Checks an array that is to hold positions or counts. */
  public static NDArray integers(String name, NDArray array) {
    if (array.dtype().isFloatingPoint()) {
      throw new IllegalArgumentException(
          name + " must be integers, not " + array.dtype() + ". Convert them with cast.");
    }
    return array;
  }
}
