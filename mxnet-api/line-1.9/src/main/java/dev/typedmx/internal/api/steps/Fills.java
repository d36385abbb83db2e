package dev.typedmx.internal.api.steps;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;

/** Arrays of one value. The library's operator takes only a double. */
final class Fills {
  private Fills() {}

  static NDArray full(StepScope s, Shape shape, Number value, DType dtype) {
    NDArray exact =
        value instanceof Long
            ? s.array(new long[] {value.longValue()}, Shape.of(), DType.INT64)
            : s.number(value.doubleValue(), DType.FLOAT64);
    return s.broadcast(s.as(s.as(exact, Promotion.indexable(dtype)), dtype), shape);
  }
}
