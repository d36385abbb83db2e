package dev.typedmx.internal.api.linalg;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Scope;
import dev.typedmx.Shape;
import dev.typedmx.api.ops.Slogdet;
import dev.typedmx.internal.api.steps.Extents;
import dev.typedmx.internal.api.steps.StepScope;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Determinants, inverses and solutions, for matrices that are square. */
public final class SquareSystems {
  private SquareSystems() {}

  public static NDArray det(Scope scope, @Nullable NDArray out, NDArray a) {
    Matrices matrices = Matrices.square("det", a);
    DType dtype = Matrices.precision(a);
    // The library gives 0 for a matrix with no rows, whose determinant is the empty product.
    return StepScope.one(
        scope,
        List.of(a),
        out,
        s ->
            matrices.isEmpty()
                ? s.broadcast(s.number(1, dtype), matrices.batch())
                : matrices.unstack(s, s.nd.linalgDet(matrices.stack(s, dtype))));
  }

  public static List<NDArray> slogdet(Scope scope, NDArray a) {
    Matrices matrices = Matrices.square("slogdet", a);
    DType dtype = Matrices.precision(a);
    return StepScope.all(
        scope,
        s -> {
          if (matrices.isEmpty()) {
            return List.of(s.np.linalg().det(a), matrices.zeros(s, dtype));
          }
          Slogdet parts = s.nd.linalgSlogdet(matrices.stack(s, dtype));
          return List.of(matrices.unstack(s, parts.sign()), matrices.unstack(s, parts.logabsdet()));
        });
  }

  public static NDArray inv(Scope scope, @Nullable NDArray out, NDArray a) {
    return StepScope.one(scope, List.of(a), out, s -> eachMatrix(s, "inv", a, s.nd::linalgInverse));
  }

  public static NDArray cholesky(Scope scope, @Nullable NDArray out, NDArray a, boolean upper) {
    return StepScope.one(
        scope,
        List.of(a),
        out,
        s -> eachMatrix(s, "cholesky", a, real -> s.bare.cholesky(real, o -> o.lower(!upper))));
  }

  private static NDArray eachMatrix(
      StepScope s, String method, NDArray a, UnaryOperator<NDArray> step) {
    Matrices matrices = Matrices.square(method, a);
    NDArray real = s.cast(a, Matrices.precision(a));
    return matrices.isEmpty() ? real : step.apply(real);
  }

  public static NDArray solve(Scope scope, @Nullable NDArray out, NDArray a, NDArray b) {
    return StepScope.one(scope, List.of(a, b), out, s -> solution(s, a, b));
  }

  private static NDArray solution(StepScope s, NDArray a, NDArray b) {
    Matrices left = Matrices.square("solve", a);
    boolean vector = b.shape().ndim() == 1;
    Matrices right = Matrices.of("solve", vector ? s.np.expandDims(b, 1) : b);
    int axes = a.shape().ndim();
    if (s.keepsFree(a)
        && s.keepsFree(b)
        && b.shape().ndim() == axes
        && Extents.between(StepScope.unnotedShape(a), 0, axes - 1)
            .equals(Extents.between(StepScope.unnotedShape(b), 0, axes - 1))) {
      DType dtype = Matrices.precision(a, b);
      return s.bare.solve(s.cast(a, dtype), s.cast(b, dtype));
    }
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
      return s.zeros(shape, dtype);
    }
    Shape coefficients = Extents.append(batch, left.rows(), left.rows());
    NDArray x =
        s.bare.solve(
            s.broadcast(s.cast(a, dtype), coefficients),
            s.broadcast(s.cast(right.array(), dtype), full));
    return s.reshape(x, shape);
  }

  public static NDArray tensorinv(Scope scope, @Nullable NDArray out, NDArray a, int ind) {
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
    return StepScope.one(
        scope,
        List.of(a),
        out,
        s -> {
          NDArray inverse = s.np.linalg().inv(s.reshape(a, Shape.of(front.size(), back.size())));
          return s.reshape(inverse, Extents.append(back, front.toArray()));
        });
  }

  public static NDArray tensorsolve(
      Scope scope, @Nullable NDArray out, NDArray a, NDArray b, long @Nullable [] axes) {
    return StepScope.one(
        scope, List.of(a, b), out, s -> tensorSolution(s, a, b, axes == null ? new long[0] : axes));
  }

  private static NDArray tensorSolution(StepScope s, NDArray a, NDArray b, long[] axes) {
    NDArray moved = toEnd(s, s.cast(a, Matrices.precision(a, b)), axes);
    int ndim = moved.shape().ndim();
    Shape unknowns = Extents.between(moved.shape(), Math.min(b.shape().ndim(), ndim), ndim);
    long n = b.shape().size();
    if (unknowns.size() != n || moved.shape().size() != n * n) {
      throw new IllegalArgumentException(
          "tensorsolve needs as many unknowns as equations, but a has shape %s and b has %s"
              .formatted(moved.shape(), b.shape()));
    }
    NDArray x = solution(s, s.reshape(moved, Shape.of(n, n)), s.reshape(b, Shape.of(n)));
    return s.reshape(x, unknowns);
  }

  /** Moves some axes of a real array to its end, in their order. */
  static NDArray toEnd(StepScope s, NDArray a, long[] axes) {
    long[] last = Extents.distinctAxes(a.shape(), axes);
    int ndim = a.shape().ndim();
    LongStream rest =
        LongStream.range(0, ndim).filter(i -> LongStream.of(last).noneMatch(j -> i == j));
    long[] order = LongStream.concat(rest, LongStream.of(last)).toArray();
    return IntStream.range(0, ndim).allMatch(i -> order[i] == i) ? a : s.np.transpose(a, order);
  }
}
