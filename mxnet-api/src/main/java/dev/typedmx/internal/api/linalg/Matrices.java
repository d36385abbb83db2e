package dev.typedmx.internal.api.linalg;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.ops.Svd;
import dev.typedmx.internal.api.Operand;
import dev.typedmx.internal.api.OperatorChain;
import dev.typedmx.internal.api.steps.Extents;
import java.util.List;
import java.util.Map;

/**
 * An array seen as a batch of matrices, which it hands to operators on exactly three axes.
 *
 * @param array the array
 * @param batch its axes before the last two
 * @param rows the height of each matrix
 * @param columns the width of each matrix
 */
public record Matrices(NDArray array, Shape batch, long rows, long columns) {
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
    return new Matrices(
        a, Extents.between(shape, 0, shape.ndim() - 2), shape.get(-2), shape.get(-1));
  }

  static Matrices square(String method, NDArray a) {
    Matrices matrices = of(method, a);
    if (matrices.rows != matrices.columns) {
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

  static NDArray transpose(OperatorChain chain, NDArray stack) {
    return chain.run("SwapAxis", Map.of("dim1", "1", "dim2", "2"), stack);
  }

  /** The reduced decomposition of a stack with elements. The library refuses tall matrices. */
  static Svd svd(OperatorChain chain, NDArray stack) {
    boolean tall = stack.shape().get(1) > stack.shape().get(2);
    List<NDArray> parts = chain.all("_npi_svd", Map.of(), tall ? transpose(chain, stack) : stack);
    return tall
        ? new Svd(transpose(chain, parts.get(2)), parts.get(1), transpose(chain, parts.get(0)))
        : new Svd(parts.get(0), parts.get(1), parts.get(2));
  }

  boolean isEmpty() {
    return array.shape().size() == 0;
  }

  long smallerSide() {
    return Math.min(rows, columns);
  }

  NDArray stack(OperatorChain chain, DType dtype) {
    return chain.reshape(chain.cast(array, dtype), Shape.of(batch.size(), rows, columns));
  }

  /** A result for each matrix, with the batch's own axes before these extents. */
  NDArray unstack(OperatorChain chain, NDArray stacked, long... extents) {
    return chain.reshape(stacked, Extents.append(batch, extents));
  }

  NDArray zeros(OperatorChain chain, DType dtype, long... extents) {
    return chain.zeros(Extents.append(batch, extents), dtype);
  }

  NDArray identity(OperatorChain chain, DType dtype, long n) {
    if (n == 0 || batch.size() == 0) {
      return zeros(chain, dtype, n, n);
    }
    NDArray one = chain.run("_eye", Map.of("N", Long.toString(n), "dtype", dtype.numpyName()));
    return chain.broadcast(one, Extents.append(batch, n, n));
  }

  /** A number for each matrix, as a float64 column. */
  NDArray column(OperatorChain chain, String name, Operand operand) {
    NDArray values = operand.in(chain, DType.FLOAT64);
    if (values.shape().size() != 1 && !Extents.fills(values.shape(), batch)) {
      throw new IllegalArgumentException(
          "%s has shape %s, which does not broadcast to the batch of matrices, %s"
              .formatted(name, values.shape(), batch));
    }
    NDArray each = values.shape().size() == 1 ? values : chain.broadcast(values, batch);
    return chain.reshape(each, Shape.of(each.shape().size(), 1));
  }
}
