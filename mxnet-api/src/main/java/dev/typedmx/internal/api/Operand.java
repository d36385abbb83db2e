package dev.typedmx.internal.api;

import static java.util.Objects.requireNonNull;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;

/** An argument that the caller may give as a number or as an array. */
public interface Operand {
  /**
   * {@return the argument as an array, which is 0-d for a number}
   *
   * @param chain runs the steps
   * @param dtype the array's dtype
   */
  NDArray in(OperatorChain chain, DType dtype);

  /**
   * {@return an operand that is a real}
   *
   * @param number its value
   */
  static Operand real(double number) {
    return (chain, dtype) -> chain.number(number, dtype);
  }

  /**
   * {@return an operand that is an array of any dtype}
   *
   * @param array its values
   */
  static Operand real(NDArray array) {
    requireNonNull(array, "An array is null");
    return (chain, dtype) -> chain.cast(array, dtype);
  }

  /**
   * {@return an operand that is a vector of reals}
   *
   * @param numbers its values, which are copied
   */
  static Operand reals(double[] numbers) {
    double[] copy = numbers.clone();
    return (chain, dtype) -> chain.array(copy, Shape.of(copy.length), dtype);
  }

  /**
   * {@return an operand that is an integer}
   *
   * @param number its value
   */
  static Operand whole(long number) {
    return (chain, dtype) -> chain.array(new long[] {number}, Shape.of(), dtype);
  }

  /**
   * {@return an operand that is an array of integers}
   *
   * @param array its values, which int64 must be able to hold
   */
  static Operand whole(NDArray array) {
    if (array.dtype().isFloatingPoint() || array.dtype() == DType.UINT64) {
      throw new IllegalArgumentException(
          "Expected integers, but got " + array.dtype().numpyName() + ". Cast them to INT64.");
    }
    return real(array);
  }
}
