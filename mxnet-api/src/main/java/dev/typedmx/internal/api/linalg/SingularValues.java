package dev.typedmx.internal.api.linalg;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Scope;
import dev.typedmx.api.ops.Eigen;
import dev.typedmx.api.ops.Lstsq;
import dev.typedmx.api.ops.Svd;
import dev.typedmx.internal.api.gradients.PseudoInverses;
import dev.typedmx.internal.api.steps.Operand;
import dev.typedmx.internal.api.steps.StepScope;
import dev.typedmx.internal.edge.NDArrays;
import dev.typedmx.internal.edge.Scopes;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The singular value decomposition, and what follows from it. Whatever must tell a small value from
 * zero works in float64, as NumPy does: in float32, rounding alone is above the default cutoffs.
 */
public final class SingularValues {
  private SingularValues() {}

  public static List<NDArray> svd(Scope scope, NDArray a, boolean full) {
    return StepScope.all(scope, s -> factors(s, a, full));
  }

  public static NDArray svdvals(Scope scope, @Nullable NDArray out, NDArray a) {
    return StepScope.one(
        scope,
        List.of(a),
        out,
        s -> {
          Matrices matrices = Matrices.of("svd", a);
          return matrices.isEmpty()
              ? factors(s, a, false).get(1)
              : matrices.unstack(
                  s, Matrices.spectrum(s, matrices.stack(s, Matrices.precision(a))).s());
        });
  }

  private static List<NDArray> factors(StepScope s, NDArray a, boolean full) {
    Matrices matrices = Matrices.of("svd", a);
    DType dtype = Matrices.precision(a);
    if (matrices.isEmpty()) {
      long m = matrices.rows();
      long n = matrices.columns();
      long k = matrices.smallerSide();
      return List.of(
          full ? matrices.identity(s, dtype, m) : matrices.zeros(s, dtype, m, k),
          matrices.zeros(s, dtype, k),
          full ? matrices.identity(s, dtype, n) : matrices.zeros(s, dtype, k, n));
    }
    Svd thin = Matrices.svd(s, matrices.stack(s, dtype));
    NDArray u = full ? QrFactors.complete(s, thin.u()) : thin.u();
    NDArray vh =
        full
            ? Matrices.transpose(s, QrFactors.complete(s, Matrices.transpose(s, thin.vh())))
            : thin.vh();
    return List.of(matrices.unstack(s, u), matrices.unstack(s, thin.s()), matrices.unstack(s, vh));
  }

  public static NDArray pinv(
      Scope scope, @Nullable NDArray out, NDArray a, boolean hermitian, Operand rcond) {
    return StepScope.one(scope, List.of(a), out, s -> inverses(s, a, hermitian, rcond));
  }

  private static NDArray inverses(StepScope s, NDArray a, boolean hermitian, Operand rcond) {
    Matrices matrices = hermitian ? Matrices.square("pinv", a) : Matrices.of("pinv", a);
    DType dtype = Matrices.precision(a);
    if (matrices.isEmpty()) {
      return matrices.zeros(s, dtype, matrices.columns(), matrices.rows());
    }
    Svd parts = decompose(s, matrices, hermitian);
    NDArray sizes = s.bare.npAbsolute(parts.s());
    NDArray cutoff = fractionOfLargest(s, sizes, matrices.column(s, "rcond", rcond));
    NDArray kept = s.nd.greater(sizes, cutoff);
    // Dropped values divide 0 by 1. A NaN spreads, as it should.
    NDArray divisors = s.np.add(s.np.multiply(parts.s(), kept), s.nd.logicalNot(kept));
    NDArray reciprocals = s.np.divide(kept, divisors);
    NDArray scaled = s.np.multiply(parts.vh(), s.np.expandDims(reciprocals, -1));
    NDArray inverse = s.nd.linalgGemm2(scaled, parts.u(), o -> o.transposeA(true).transposeB(true));
    if (Scopes.isTracing(s) || (s.isRecording() && NDArrays.needsGradient(a))) {
      NDArray stack = matrices.stack(s, DType.FLOAT64);
      inverse = PseudoInverses.withGradient(s, inverse, stack, parts, reciprocals, hermitian);
    }
    return s.cast(matrices.unstack(s, inverse), dtype);
  }

  public static NDArray rank(
      Scope scope, @Nullable NDArray out, NDArray a, boolean hermitian, @Nullable Operand tol) {
    return StepScope.one(scope, List.of(a), out, s -> ranks(s, a, hermitian, tol));
  }

  private static NDArray ranks(StepScope s, NDArray a, boolean hermitian, @Nullable Operand tol) {
    if (a.shape().ndim() < 2) {
      return s.as(s.np.any(s.np.notEqual(s.dense(a), 0)), DType.INT64);
    }
    Matrices matrices = hermitian ? Matrices.square("matrixRank", a) : Matrices.of("matrixRank", a);
    if (matrices.isEmpty()) {
      return matrices.zeros(s, DType.INT64);
    }
    NDArray sizes = s.bare.npAbsolute(decompose(s, matrices, hermitian).s());
    double epsilon = Matrices.precision(a) == DType.FLOAT32 ? Math.ulp(1f) : Math.ulp(1.0);
    int ndim = a.shape().ndim();
    NDArray longer = s.np.maximum(s.extent(a, ndim - 2), s.extent(a, ndim - 1));
    NDArray cutoff =
        tol == null
            ? fractionOfLargest(s, sizes, s.np.multiply(s.as(longer, DType.FLOAT64), epsilon))
            : matrices.column(s, "tol", tol);
    NDArray count = s.np.sum(s.nd.greater(sizes, cutoff), o -> o.axis(1));
    return s.cast(matrices.unstack(s, count), DType.INT64);
  }

  /** For symmetric matrices the values are eigenvalues: signed, and in another order. */
  private static Svd decompose(StepScope s, Matrices matrices, boolean hermitian) {
    NDArray stack = matrices.stack(s, DType.FLOAT64);
    if (!hermitian) {
      return Matrices.spectrum(s, stack);
    }
    Eigen eigen = s.np.linalg().eigh(stack);
    return new Svd(
        eigen.eigenvectors(), eigen.eigenvalues(), Matrices.transpose(s, eigen.eigenvectors()));
  }

  private static NDArray fractionOfLargest(StepScope s, NDArray sizes, NDArray fraction) {
    return s.np.multiply(s.nd.max(sizes, o -> o.axis(1).keepdims(true)), fraction);
  }

  public static List<NDArray> lstsq(Scope scope, NDArray a, NDArray b, @Nullable Double rcond) {
    int ndim = b.shape().ndim();
    if (a.shape().ndim() != 2 || ndim < 1 || ndim > 2 || a.shape().get(0) != b.shape().get(0)) {
      throw new IllegalArgumentException(
          "lstsq needs a of shape (M, N) and b of (M,) or (M, K), but got %s and %s"
              .formatted(a.shape(), b.shape()));
    }
    double cutoff =
        rcond == null ? Math.ulp(1.0) * Math.max(a.shape().get(0), a.shape().get(1)) : rcond;
    DType dtype = Matrices.precision(a, b);
    // LAPACK takes a cutoff outside these bounds for its precision.
    double bounded = cutoff > 0 && cutoff < 1 ? cutoff : Math.ulp(1.0) / 2;
    return StepScope.all(
        scope,
        s -> {
          Lstsq fit = Lapack.lstsq(s, s.cast(a, DType.FLOAT64), s.cast(b, DType.FLOAT64), bounded);
          return List.of(
              s.cast(fit.x(), dtype),
              s.cast(fit.residuals(), dtype),
              fit.rank(),
              s.cast(fit.s(), dtype));
        });
  }
}
