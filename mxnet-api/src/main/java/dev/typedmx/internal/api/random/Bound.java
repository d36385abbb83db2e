package dev.typedmx.internal.api.random;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.internal.api.steps.StepScope;

/** An end of a range of integers, which the caller may give as a number or as an array. */
public interface Bound {
  /** The bound as an int64 array, which is 0-d for a number. */
  NDArray in(StepScope s);

  static Bound of(long number) {
    return s -> s.array(new long[] {number}, Shape.of(), DType.INT64);
  }

  static Bound of(NDArray array) {
    if (array.dtype().isFloatingPoint() || array.dtype() == DType.UINT64) {
      throw new IllegalArgumentException(
          "Expected integers, but got " + array.dtype().numpyName() + ". Cast them to INT64.");
    }
    return s -> s.cast(array, DType.INT64);
  }
}
