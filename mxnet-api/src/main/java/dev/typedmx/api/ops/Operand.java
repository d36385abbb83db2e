package dev.typedmx.api.ops;

import static java.util.Objects.requireNonNull;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.internal.api.OperatorChain;

/** An argument that the caller may give as a number or as an array. */
interface Operand {
  /** The argument as an array, which is 0-d for a number. */
  NDArray in(OperatorChain chain, DType dtype);

  static Operand real(double number) {
    return (chain, dtype) -> chain.number(number, dtype);
  }

  static Operand real(NDArray array) {
    requireNonNull(array, "An array is null");
    return (chain, dtype) -> chain.cast(array, dtype);
  }

  static Operand reals(double[] numbers) {
    double[] copy = numbers.clone();
    return (chain, dtype) -> chain.array(copy, Shape.of(copy.length), dtype);
  }

  static Operand whole(long number) {
    return (chain, dtype) -> chain.array(new long[] {number}, Shape.of(), dtype);
  }

  static Operand whole(NDArray array) {
    if (array.dtype().isFloatingPoint() || array.dtype() == DType.UINT64) {
      throw new IllegalArgumentException(
          "Expected integers, but got " + array.dtype().numpyName() + ". Cast them to INT64.");
    }
    return real(array);
  }
}
