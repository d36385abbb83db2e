package dev.typedmx.internal.api.steps;

import dev.typedmx.Shape;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;

/** Arithmetic on shapes. */
public final class Extents {
  private Extents() {}

  /**
   * {@return some adjacent axes of a shape}
   *
   * @param shape the shape
   * @param from the first axis
   * @param to the axis after the last
   */
  public static Shape between(Shape shape, int from, int to) {
    return Shape.of(Arrays.copyOfRange(shape.toArray(), from, to));
  }

  /**
   * {@return a shape with more axes at its end}
   *
   * @param shape the shape
   * @param more their extents
   */
  public static Shape append(Shape shape, long... more) {
    return Shape.of(
        LongStream.concat(LongStream.of(shape.toArray()), LongStream.of(more)).toArray());
  }

  /**
   * {@return the shape that two broadcast to, if there is one}
   *
   * @param a one shape
   * @param b the other
   */
  public static Optional<Shape> broadcast(Shape a, Shape b) {
    long[] extents = new long[Math.max(a.ndim(), b.ndim())];
    for (int back = 1; back <= extents.length; back++) {
      long x = back > a.ndim() ? 1 : a.get(-back);
      long y = back > b.ndim() ? 1 : b.get(-back);
      if (x != y && x != 1 && y != 1) {
        return Optional.empty();
      }
      extents[extents.length - back] = x == 1 ? y : x;
    }
    return Optional.of(Shape.of(extents));
  }

  /**
   * {@return the shape that any number of shapes broadcast to, if there is one}
   *
   * @param shapes the shapes
   */
  public static Optional<Shape> broadcast(List<Shape> shapes) {
    Optional<Shape> common = Optional.of(Shape.of());
    for (Shape shape : shapes) {
      common = common.flatMap(others -> broadcast(others, shape));
    }
    return common;
  }

  /**
   * {@return whether repeating an array of one shape can fill another}
   *
   * @param from the array's shape
   * @param to the shape to fill
   */
  public static boolean fills(Shape from, Shape to) {
    return broadcast(from, to).filter(to::equals).isPresent();
  }

  /**
   * {@return the axes, counted from the front}
   *
   * @param shape the shape that they are axes of
   * @param axes the axes; a negative one counts from the end
   * @throws IllegalArgumentException if one is not there, or comes twice
   */
  public static long[] distinctAxes(Shape shape, long[] axes) {
    int ndim = shape.ndim();
    long[] counted = LongStream.of(axes).map(axis -> axis < 0 ? axis + ndim : axis).toArray();
    if (LongStream.of(counted).filter(a -> a >= 0 && a < ndim).distinct().count() != axes.length) {
      throw new IllegalArgumentException(
          Arrays.toString(axes) + " are not distinct axes of shape " + shape);
    }
    return counted;
  }
}
