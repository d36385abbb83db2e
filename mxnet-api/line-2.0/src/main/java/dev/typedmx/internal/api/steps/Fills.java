package dev.typedmx.internal.api.steps;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;

/** Arrays of one value. */
final class Fills {
  private Fills() {}

  static NDArray full(StepScope s, Shape shape, Number value, DType dtype) {
    if (value instanceof Long) {
      return s.bare.npFull(shape, value.longValue(), o -> o.dtype(dtype));
    }
    NDArray filled = s.bare.npFull(shape, value.doubleValue(), o -> o.dtype(dtype));
    // For either zero, the library just clears the memory.
    return value.equals(-0.0) && dtype.isFloatingPoint() ? s.np.negative(filled) : filled;
  }
}
