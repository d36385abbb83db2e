package dev.typedmx.api.sweep;

import dev.typedmx.DType;
import dev.typedmx.Shape;
import dev.typedmx.api.conformance.RecordedArray;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.LongUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Changes one thing about an array, and keeps it an array that can be made. */
final class ArrayEdits {
  private ArrayEdits() {}

  /** The elements repeat to fill the shape. */
  static RecordedArray reshaped(RecordedArray a, long... extents) {
    Shape shape = Shape.of(extents);
    List<String> old = a.data().isEmpty() ? List.of("1") : a.data();
    List<String> data =
        IntStream.range(0, (int) shape.size()).mapToObj(i -> old.get(i % old.size())).toList();
    return stored(new RecordedArray(a.name(), a.dtype(), shape, "default", data), a.storage());
  }

  /** Leaves an array that has no such axis as it is. A negative axis counts from the end. */
  static RecordedArray resized(RecordedArray a, int axis, LongUnaryOperator change) {
    long[] extents = a.shape().toArray();
    int at = axis < 0 ? axis + extents.length : axis;
    if (at < 0 || at >= extents.length) {
      return a;
    }
    extents[at] = Math.max(0, change.applyAsLong(extents[at]));
    return reshaped(a, extents);
  }

  static RecordedArray withEachExtent(RecordedArray a, LongUnaryOperator change) {
    return reshaped(a, extents(a).map(change).toArray());
  }

  /** Puts axes of extent 1 in front. */
  static RecordedArray withMoreAxes(RecordedArray a, int count) {
    return reshaped(
        a, LongStream.concat(LongStream.generate(() -> 1).limit(count), extents(a)).toArray());
  }

  static RecordedArray withoutFirstAxis(RecordedArray a) {
    return reshaped(a, extents(a).skip(1).toArray());
  }

  static RecordedArray cast(RecordedArray a, DType dtype) {
    List<String> data = a.data().stream().map(value -> fit(value, dtype)).toList();
    return new RecordedArray(a.name(), dtype, a.shape(), a.storage(), data);
  }

  /** Leaves an array whose rank does not suit the storage type as it is. */
  static RecordedArray stored(RecordedArray a, String storage) {
    int rank = a.shape().ndim();
    boolean suits = storage.equals("csr") ? rank == 2 : storage.equals("default") || rank > 0;
    return suits ? new RecordedArray(a.name(), a.dtype(), a.shape(), storage, a.data()) : a;
  }

  static RecordedArray filled(RecordedArray a, String value) {
    List<String> data = Collections.nCopies(a.data().size(), fit(value, a.dtype()));
    return new RecordedArray(a.name(), a.dtype(), a.shape(), a.storage(), data);
  }

  static RecordedArray withElement(RecordedArray a, boolean last, String value) {
    List<String> data = new ArrayList<>(a.data());
    if (!data.isEmpty()) {
      data.set(last ? data.size() - 1 : 0, fit(value, a.dtype()));
    }
    return new RecordedArray(a.name(), a.dtype(), a.shape(), a.storage(), data);
  }

  static RecordedArray reversed(RecordedArray a) {
    List<String> data = new ArrayList<>(a.data());
    Collections.reverse(data);
    return new RecordedArray(a.name(), a.dtype(), a.shape(), a.storage(), data);
  }

  static LongStream extents(RecordedArray a) {
    return Arrays.stream(a.shape().toArray());
  }

  /** The nearest value that the dtype holds, so that -Infinity is an integer type's minimum. */
  private static String fit(String value, DType dtype) {
    if (dtype.isFloatingPoint()) {
      return value;
    }
    double real = Double.parseDouble(value);
    if (dtype == DType.BOOL) {
      return real == 0 ? "0" : "1";
    }
    boolean signed = !dtype.name().startsWith("U");
    int bits = Math.min(63, dtype.byteSize() * 8 - (signed ? 1 : 0));
    long max = -1L >>> (64 - bits);
    return Long.toString(Math.max(signed ? ~max : 0, Math.min(max, (long) real)));
  }
}
