package dev.typedmx.internal.api.linalg;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Scope;
import dev.typedmx.Shape;
import dev.typedmx.api.ops.Slogdet;
import dev.typedmx.internal.api.steps.Extents;
import dev.typedmx.internal.api.steps.FreeAxes;
import dev.typedmx.internal.api.steps.StepScope;
import java.util.List;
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
        s -> {
          if (matrices.isEmpty()) {
            return s.broadcast(s.number(1, dtype), matrices.batch());
          }
          Nans nans = Nans.in(s, matrices.stack(s, dtype));
          return matrices.unstack(s, nans.spoilNumbers(s, s.nd.linalgDet(nans.clean())));
        });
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
          Nans nans = Nans.in(s, matrices.stack(s, dtype));
          Slogdet parts = s.nd.linalgSlogdet(nans.clean());
          return List.of(
              matrices.unstack(s, parts.sign()),
              matrices.unstack(s, nans.spoilNumbers(s, parts.logabsdet())));
        });
  }

  public static NDArray inv(Scope scope, @Nullable NDArray out, NDArray a) {
    return StepScope.one(scope, List.of(a), out, s -> inverses(s, a));
  }

  public static NDArray cholesky(Scope scope, @Nullable NDArray out, NDArray a, boolean upper) {
    return StepScope.one(
        scope, List.of(a), out, s -> s.as(triangularFactors(s, a, upper), Matrices.precision(a)));
  }

  /** As in NumPy, they are found in float64, which keeps the digits of small pivots. */
  private static NDArray triangularFactors(StepScope s, NDArray a, boolean upper) {
    if (Matrices.square("cholesky", a).isEmpty()) {
      return s.dense(a);
    }
    NDArray wide = s.cast(a, DType.FLOAT64);
    NDArray offsets = Matrices.offsets(s, wide);
    NDArray unread = upper ? s.np.less(offsets, 0) : s.np.greater(offsets, 0);
    Nans nans = Nans.in(s, s.np.where(s.np.bitwiseAnd(unread, s.np.isnan(wide)), 0.0, wide));
    return s.np.where(
        unread, 0.0, nans.spoil(s, s.bare.cholesky(nans.clean(), o -> o.lower(!upper))));
  }

  private static NDArray inverses(StepScope s, NDArray a) {
    Matrices matrices = Matrices.square("inv", a);
    NDArray real = s.cast(a, Matrices.precision(a));
    if (matrices.isEmpty()) {
      return real;
    }
    Nans nans = Nans.in(s, real);
    return nans.spoil(s, s.nd.linalgInverse(nans.clean()));
  }

  public static NDArray solve(Scope scope, @Nullable NDArray out, NDArray a, NDArray b) {
    return StepScope.one(scope, List.of(a, b), out, s -> solution(s, a, b));
  }

  private static NDArray solve(StepScope s, NDArray a, NDArray b) {
    Nans left = Nans.in(s, a);
    Nans right = Nans.along(s, -2, b);
    return left.spoil(s, right.spoil(s, s.bare.solve(left.clean(), right.clean())));
  }

  private static NDArray solution(StepScope s, NDArray a, NDArray b) {
    Matrices left = Matrices.square("solve", a);
    boolean vector = b.shape().ndim() == 1;
    Matrices right = Matrices.of("solve", vector ? s.np.expandDims(b, 1) : b);
    DType dtype = Matrices.precision(a, b);
    if (s.keepsFree(a) && s.keepsFree(b)) {
      NDArray x =
          solve(
              s,
              FreeAxes.inSharedBatch(s, s.cast(a, dtype), right.array()),
              FreeAxes.inSharedBatch(s, s.cast(right.array(), dtype), a));
      return vector ? s.np.squeeze(x, o -> o.axis(-1)) : x;
    }
    Shape batch =
        Extents.broadcast(left.batch(), right.batch())
            .filter(unused -> left.rows() == right.rows())
            .orElseThrow(
                () ->
                    new IllegalArgumentException(
                        "solve needs a of shape (..., M, M) and b of (M,) or (..., M, K), but got %s and %s"
                            .formatted(a.shape(), b.shape())));
    Shape full = Extents.append(batch, right.rows(), right.columns());
    Shape shape = vector ? Extents.append(batch, right.rows()) : full;
    if (shape.size() == 0) {
      return s.zeros(shape, dtype);
    }
    Shape coefficients = Extents.append(batch, left.rows(), left.rows());
    NDArray x =
        solve(
            s,
            s.broadcast(s.cast(a, dtype), coefficients),
            s.broadcast(s.cast(right.array(), dtype), full));
    return s.reshape(x, shape);
  }

  public static NDArray tensorinv(Scope scope, @Nullable NDArray out, NDArray a, int ind) {
    Shape shape = StepScope.unnotedShape(a);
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
          NDArray inverse = s.np.linalg().inv(asMatrix(s, a, front.ndim()));
          return s.nd.reshapeLike(
              inverse, toEnd(s, a, LongStream.range(0, front.ndim()).toArray()));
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
    int front = Math.min(b.shape().ndim(), ndim);
    Shape shape = StepScope.unnotedShape(moved);
    Shape unknowns = Extents.between(shape, front, ndim);
    long n = StepScope.unnotedShape(b).size();
    if (unknowns.size() != n || shape.size() != n * n) {
      throw new IllegalArgumentException(
          "tensorsolve needs as many unknowns as equations, but a has shape %s and b has %s"
              .formatted(moved.shape(), b.shape()));
    }
    if (n == 0) {
      return s.zeros(unknowns, moved.dtype());
    }
    NDArray x = solution(s, asMatrix(s, moved, front), s.np.ravel(b));
    NDArray row =
        s.np.take(FreeAxes.merge(s, moved, 0, front), s.constant(0L, DType.INT64), o -> o.axis(0));
    return s.nd.reshapeLike(x, row);
  }

  /** The first axes become the rows, and the others the columns, of which there are as many. */
  private static NDArray asMatrix(StepScope s, NDArray a, int front) {
    return StepScope.isEmpty(a)
        ? s.reshape(a, Shape.of(0, 0))
        : FreeAxes.merge(s, FreeAxes.merge(s, a, front, a.shape().ndim()), 0, front);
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
