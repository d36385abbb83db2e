package dev.typedmx.internal.api.linalg;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.ops.Svd;
import dev.typedmx.internal.api.steps.Extents;
import dev.typedmx.internal.api.steps.Operand;
import dev.typedmx.internal.api.steps.StepScope;
import java.util.stream.IntStream;

/**
 * An array seen as a batch of matrices, which it hands to operators on exactly three axes.
 *
 * @param array the array
 */
public record Matrices(NDArray array) {
  /**
   * {@return an array as a batch of matrices}
   *
   * @param method the caller, for the message if there are too few axes
   * @param a the array
   */
  public static Matrices of(String method, NDArray a) {
    Shape shape = a.shape();
    if (shape.ndim() < 2) {
      throw new IllegalArgumentException(
          method + " needs matrices, with at least two axes, but got shape " + shape);
    }
    return new Matrices(a);
  }

  /** {@return the axes before the last two} */
  public Shape batch() {
    return Shape.of(IntStream.range(0, batchAxes()).mapToLong(array.shape()::get).toArray());
  }

  /** {@return the height of each matrix} */
  public long rows() {
    return array.shape().get(-2);
  }

  /** {@return the width of each matrix} */
  public long columns() {
    return array.shape().get(-1);
  }

  private int batchAxes() {
    return array.shape().ndim() - 2;
  }

  static Matrices square(String method, NDArray a) {
    Matrices matrices = of(method, a);
    if (StepScope.unnotedShape(a).get(-2) != StepScope.unnotedShape(a).get(-1)) {
      throw new IllegalArgumentException(
          method + " needs square matrices on the last two axes, but got shape " + a.shape());
    }
    return matrices;
  }

  /** The dtype that LAPACK works in: float32 if that holds every input exactly, as NumPy says. */
  static DType precision(NDArray... inputs) {
    for (NDArray input : inputs) {
      if (input.dtype() == DType.FLOAT64 || !input.dtype().isFloatingPoint()) {
        return DType.FLOAT64;
      }
    }
    return DType.FLOAT32;
  }

  static NDArray transpose(StepScope s, NDArray stack) {
    return s.nd.swapaxes(stack, 1, 2);
  }

  /** The reduced decomposition of a stack with elements. The library refuses tall matrices. */
  static Svd svd(StepScope s, NDArray stack) {
    if (stack.shape().get(1) <= stack.shape().get(2)) {
      return s.bare.svd(stack);
    }
    Svd wide = s.bare.svd(transpose(s, stack));
    return new Svd(transpose(s, wide.vh()), wide.s(), transpose(s, wide.u()));
  }

  boolean isEmpty() {
    return StepScope.isEmpty(array);
  }

  long smallerSide() {
    return Math.min(rows(), columns());
  }

  NDArray stack(StepScope s, DType dtype) {
    return s.reshape(
        s.cast(array, dtype),
        Shape.of(s.keepsFree(array) ? -1 : batch().size(), rows(), columns()));
  }

  /** A result for each matrix, with the batch's own axes before these extents. */
  NDArray unstack(StepScope s, NDArray stacked, long... extents) {
    boolean free = s.keepsFree(array) && batchAxes() == 1 && !StepScope.isEmpty(stacked);
    return s.reshape(stacked, Extents.append(free ? Shape.of(-1) : batch(), extents));
  }

  NDArray zeros(StepScope s, DType dtype, long... extents) {
    return s.zeros(Extents.append(batch(), extents), dtype);
  }

  NDArray identity(StepScope s, DType dtype, long n) {
    if (n == 0 || batch().size() == 0) {
      return zeros(s, dtype, n, n);
    }
    NDArray one = s.nd.eye(n, o -> o.dtype(dtype));
    return s.broadcast(one, Extents.append(batch(), n, n));
  }

  /** A number for each matrix, as a float64 column. */
  NDArray column(StepScope s, String name, Operand operand) {
    NDArray values = operand.in(s, DType.FLOAT64);
    if (values.shape().size() != 1 && !Extents.fills(values.shape(), batch())) {
      throw new IllegalArgumentException(
          "%s has shape %s, which does not broadcast to the batch of matrices, %s"
              .formatted(name, values.shape(), batch()));
    }
    NDArray each = values.shape().size() == 1 ? values : s.broadcast(values, batch());
    return s.reshape(each, Shape.of(each.shape().size(), 1));
  }
}
