package dev.typedmx.internal.api.linalg;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.ops.Slogdet;
import dev.typedmx.internal.api.OperatorChain;
import dev.typedmx.internal.api.steps.Extents;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Determinants, inverses and solutions, for matrices that are square. */
public final class SquareSystems {
  private SquareSystems() {}

  /**
   * {@return the determinant of each matrix}
   *
   * @param chain runs the steps
   * @param a the matrices
   */
  // The library gives 0 for a matrix with no rows, whose determinant is the empty product.
  public static NDArray det(OperatorChain chain, NDArray a) {
    Matrices matrices = Matrices.square("det", a);
    DType dtype = Matrices.precision(a);
    return matrices.isEmpty()
        ? chain.broadcast(chain.number(1, dtype), matrices.batch())
        : matrices.unstack(chain, chain.run("_linalg_det", matrices.stack(chain, dtype)));
  }

  /**
   * {@return the sign and the logarithm of each matrix's determinant}
   *
   * @param chain runs the steps
   * @param a the matrices
   */
  public static Slogdet slogdet(OperatorChain chain, NDArray a) {
    Matrices matrices = Matrices.square("slogdet", a);
    DType dtype = Matrices.precision(a);
    if (matrices.isEmpty()) {
      return new Slogdet(det(chain, a), matrices.zeros(chain, dtype));
    }
    List<NDArray> parts = chain.all("_linalg_slogdet", Map.of(), matrices.stack(chain, dtype));
    return new Slogdet(
        matrices.unstack(chain, parts.get(0)), matrices.unstack(chain, parts.get(1)));
  }

  /**
   * {@return the inverse of each matrix}
   *
   * @param chain runs the steps
   * @param a the matrices
   */
  public static NDArray inv(OperatorChain chain, NDArray a) {
    return eachMatrix(chain, Matrices.square("inv", a), "_linalg_inverse", Map.of());
  }

  /**
   * {@return the Cholesky factor of each matrix}
   *
   * @param chain runs the steps
   * @param a the matrices
   * @param upper whether it is the upper one
   */
  public static NDArray cholesky(OperatorChain chain, NDArray a, boolean upper) {
    Map<String, String> params = Map.of("lower", Boolean.toString(!upper));
    return eachMatrix(chain, Matrices.square("cholesky", a), "_npi_cholesky", params);
  }

  private static NDArray eachMatrix(
      OperatorChain chain, Matrices matrices, String op, Map<String, String> params) {
    NDArray real = chain.cast(matrices.array(), Matrices.precision(matrices.array()));
    return matrices.isEmpty() ? real : chain.run(op, params, real);
  }

  /**
   * {@return the solution of each system}
   *
   * @param chain runs the steps
   * @param a the coefficients
   * @param b the right-hand sides
   */
  public static NDArray solve(OperatorChain chain, NDArray a, NDArray b) {
    Matrices left = Matrices.square("solve", a);
    boolean vector = b.shape().ndim() == 1;
    Matrices right =
        Matrices.of("solve", vector ? chain.reshape(b, Extents.append(b.shape(), 1)) : b);
    Shape batch =
        Extents.broadcast(left.batch(), right.batch())
            .filter(unused -> left.rows() == right.rows())
            .orElseThrow(
                () ->
                    new IllegalArgumentException(
                        "solve needs a of shape (..., M, M) and b of (M,) or (..., M, K), but got %s and %s"
                            .formatted(a.shape(), b.shape())));
    DType dtype = Matrices.precision(a, b);
    Shape full = Extents.append(batch, right.rows(), right.columns());
    Shape shape = vector ? Extents.append(batch, right.rows()) : full;
    if (shape.size() == 0) {
      return chain.zeros(shape, dtype);
    }
    Shape coefficients = Extents.append(batch, left.rows(), left.rows());
    NDArray x =
        chain.run(
            "_npi_solve",
            chain.broadcast(chain.cast(a, dtype), coefficients),
            chain.broadcast(chain.cast(right.array(), dtype), full));
    return chain.reshape(x, shape);
  }

  /**
   * {@return the inverse of a tensor}
   *
   * @param chain runs the steps
   * @param a the tensor
   * @param ind how many of its first axes make up the rows
   */
  public static NDArray tensorinv(OperatorChain chain, NDArray a, int ind) {
    Shape shape = a.shape();
    if (ind < 1) {
      throw new IllegalArgumentException("tensorinv needs a positive ind, not " + ind);
    }
    Shape front = Extents.between(shape, 0, Math.min(ind, shape.ndim()));
    Shape back = Extents.between(shape, front.ndim(), shape.ndim());
    if (front.size() != back.size()) {
      throw new IllegalArgumentException(
          "tensorinv needs as many rows as columns, but ind %s splits the shape into %s and %s"
              .formatted(ind, front, back));
    }
    NDArray inverse = inv(chain, chain.reshape(a, Shape.of(front.size(), back.size())));
    return chain.reshape(inverse, Extents.append(back, front.toArray()));
  }

  /**
   * {@return the solution of a tensor equation}
   *
   * @param chain runs the steps
   * @param a the coefficients
   * @param b the right-hand side
   * @param axes axes of {@code a} to move to its end first
   */
  public static NDArray tensorsolve(OperatorChain chain, NDArray a, NDArray b, long[] axes) {
    NDArray moved = toEnd(chain, chain.cast(a, Matrices.precision(a, b)), axes);
    int ndim = moved.shape().ndim();
    Shape unknowns = Extents.between(moved.shape(), Math.min(b.shape().ndim(), ndim), ndim);
    long n = b.shape().size();
    if (unknowns.size() != n || moved.shape().size() != n * n) {
      throw new IllegalArgumentException(
          "tensorsolve needs as many unknowns as equations, but a has shape %s and b has %s"
              .formatted(moved.shape(), b.shape()));
    }
    NDArray x = solve(chain, chain.reshape(moved, Shape.of(n, n)), chain.reshape(b, Shape.of(n)));
    return chain.reshape(x, unknowns);
  }

  /** Moves some axes of a real array to its end, in their order. */
  static NDArray toEnd(OperatorChain chain, NDArray a, long[] axes) {
    long[] last = Extents.distinctAxes(a.shape(), axes);
    int ndim = a.shape().ndim();
    LongStream rest =
        LongStream.range(0, ndim).filter(i -> LongStream.of(last).noneMatch(j -> i == j));
    long[] order = LongStream.concat(rest, LongStream.of(last)).toArray();
    return IntStream.range(0, ndim).allMatch(i -> order[i] == i)
        ? a
        : chain.run("_npi_transpose", Map.of("axes", Shape.of(order).toString()), a);
  }
}
