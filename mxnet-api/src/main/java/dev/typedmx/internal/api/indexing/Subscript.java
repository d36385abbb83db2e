package dev.typedmx.internal.api.indexing;

import dev.typedmx.NDArray;
import dev.typedmx.internal.edge.NDArrays;
import org.jspecify.annotations.Nullable;

/** What an {@code Index} says. */
public sealed interface Subscript {
  /** How many of an array's axes it stands for. An ellipsis takes those that are left. */
  default int axes() {
    return this instanceof Mask mask ? mask.array().shape().ndim() : this instanceof Marker ? 0 : 1;
  }

  /** NumPy counts a single position as an index array when it decides where the picks go. */
  default boolean isPick() {
    return !(this instanceof Slice || this instanceof Marker);
  }

  /** Whether it is an array that is being traced, and so has no values. */
  default boolean isTraced() {
    return this instanceof Mask mask
        ? !NDArrays.hasValues(mask.array())
        : this instanceof Positions given && !NDArrays.hasValues(given.array());
  }

  record Slice(@Nullable Long start, @Nullable Long stop, long step) implements Subscript {
    static final Slice WHOLE = new Slice(null, null, 1);

    /** The same for any array that fits in memory, with numbers that the library can count with. */
    Slice withinInts() {
      return new Slice(
          start == null ? null : small(start), stop == null ? null : small(stop), small(step));
    }

    private static long small(long number) {
      return Math.max(-Integer.MAX_VALUE / 2, Math.min(number, Integer.MAX_VALUE / 2));
    }

    Span on(long extent) {
      long first = start == null ? (step > 0 ? 0 : extent - 1) : clamp(start, extent);
      long end = stop == null ? (step > 0 ? extent : -1) : clamp(stop, extent);
      boolean any = step > 0 ? first < end : first > end;
      long count = any ? (end - first - Long.signum(step)) / step + 1 : 0;
      return new Span(first, count, count > 1 ? step : 1);
    }

    private long clamp(long bound, long extent) {
      long lowest = step > 0 ? 0 : -1;
      return Math.max(lowest, Math.min(bound < 0 ? bound + extent : bound, extent + lowest));
    }
  }

  record At(long position) implements Subscript {}

  @SuppressWarnings("ArrayRecordComponent") // Never compared, and never shown to users.
  record Listed(long[] positions) implements Subscript {}

  record Positions(NDArray array) implements Subscript {}

  record Mask(NDArray array) implements Subscript {}

  enum Marker implements Subscript {
    NEW_AXIS,
    ELLIPSIS
  }
}
