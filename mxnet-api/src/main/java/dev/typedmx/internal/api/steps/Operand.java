package dev.typedmx.internal.api.steps;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;

/** An argument that the caller may give as reals or as an array. */
public interface Operand {
  /** The argument as a dense array, which is 0-d for a number. It may be the caller's own. */
  NDArray in(StepScope s, DType dtype);

  static Operand of(double number) {
    return (s, dtype) -> s.number(number, dtype);
  }

  static Operand of(double[] vector) {
    return (s, dtype) -> s.array(vector, Shape.of(vector.length), dtype);
  }

  static Operand of(NDArray array) {
    return (s, dtype) -> s.cast(array, dtype);
  }
}
