package dev.typedmx;

import java.util.Arrays;
import java.util.StringJoiner;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The extents of an array, outermost first.
 *
 * <p>Entries may be negative, since {@code reshape} gives those a meaning. No array has such a
 * shape.
 */
public final class Shape {
  private final long[] extents;

  // For a traced array, it is told of each axis whose extent is read, and of -1 for their number.
  private final @Nullable IntConsumer reader;

  private Shape(long[] extents, @Nullable IntConsumer reader) {
    this.extents = extents;
    this.reader = reader;
  }

  Shape watchedBy(@Nullable IntConsumer reader) {
    return new Shape(extents, reader);
  }

  /**
   * {@return the shape with these extents}
   *
   * @param extents one for each axis; none for a 0-d array
   */
  public static Shape of(long... extents) {
    return new Shape(extents.clone(), null);
  }

  /** {@return the number of axes} */
  public int ndim() {
    if (reader != null) {
      reader.accept(-1);
    }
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
    int counted = axis < 0 ? axis + extents.length : axis;
    if (reader != null) {
      reader.accept(counted);
    }
    return extents[counted];
  }

  /**
   * {@return the number of elements in an array of this shape}
   *
   * @throws IllegalArgumentException if an extent is negative, or the extents overflow a long
   */
  public long size() {
    long product = 1;
    boolean empty = false;
    for (long extent : all()) {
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
    return all().clone();
  }

  /**
   * {@return whether the other is a shape with the same extents}
   *
   * @param other any object
   */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Shape shape && Arrays.equals(all(), shape.all());
  }

  /** {@return a hash of the extents} */
  @Override
  public int hashCode() {
    return Arrays.hashCode(all());
  }

  /** {@return the shape as Python writes a tuple: {@code ()}, {@code (3,)}, {@code (2, 3)}} */
  @Override
  public String toString() {
    StringJoiner text = new StringJoiner(", ", "(", extents.length == 1 ? ",)" : ")");
    for (long extent : all()) {
      text.add(Long.toString(extent));
    }
    return text.toString();
  }

  private long[] all() {
    for (int axis = 0; reader != null && axis < extents.length; axis++) {
      reader.accept(axis);
    }
    return extents;
  }
}
