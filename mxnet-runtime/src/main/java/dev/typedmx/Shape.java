package dev.typedmx;

import java.util.Arrays;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * The extents of an array, outermost first.
 *
 * <p>Entries may be negative, since {@code reshape} gives those a meaning. No array has such a
 * shape.
 */
public final class Shape {
  private final long[] extents;

  private Shape(long[] extents) {
    this.extents = extents;
  }

  /**
   * {@return the shape with these extents}
   *
   * @param extents one for each axis; none for a 0-d array
   */
  public static Shape of(long... extents) {
    return new Shape(extents.clone());
  }

  /** {@return the number of axes} */
  public int ndim() {
    return extents.length;
  }

  /**
   * {@return the extent of one axis}
   *
   * @param axis the axis; -1 is the last
   * @throws IndexOutOfBoundsException if there is no such axis
   */
  public long get(int axis) {
    if (axis < -extents.length || axis >= extents.length) {
      throw new IndexOutOfBoundsException("Shape " + this + " has no axis " + axis);
    }
    return extents[axis < 0 ? axis + extents.length : axis];
  }

  /**
   * {@return the number of elements in an array of this shape}
   *
   * @throws IllegalArgumentException if an extent is negative, or the extents overflow a long
   */
  public long size() {
    long product = 1;
    boolean empty = false;
    for (long extent : extents) {
      if (extent < 0) {
        throw new IllegalArgumentException("An array cannot have a negative extent: " + this);
      } else if (extent == 0) {
        empty = true;
      } else if (product > Long.MAX_VALUE / extent) {
        throw new IllegalArgumentException("Shape " + this + " has too many elements");
      } else {
        product *= extent;
      }
    }
    return empty ? 0 : product;
  }

  /** {@return a copy of the extents} */
  public long[] toArray() {
    return extents.clone();
  }

  /**
   * {@return whether the other is a shape with the same extents}
   *
   * @param other any object
   */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Shape shape && Arrays.equals(extents, shape.extents);
  }

  /** {@return a hash of the extents} */
  @Override
  public int hashCode() {
    return Arrays.hashCode(extents);
  }

  /** {@return the shape as Python writes a tuple: {@code ()}, {@code (3,)}, {@code (2, 3)}} */
  @Override
  public String toString() {
    StringJoiner text = new StringJoiner(", ", "(", extents.length == 1 ? ",)" : ")");
    for (long extent : extents) {
      text.add(Long.toString(extent));
    }
    return text.toString();
  }
}
