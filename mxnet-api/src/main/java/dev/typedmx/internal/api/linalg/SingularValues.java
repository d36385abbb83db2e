package dev.typedmx.internal.api.linalg;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.ops.Lstsq;
import dev.typedmx.api.ops.Svd;
import dev.typedmx.internal.api.Operand;
import dev.typedmx.internal.api.OperatorChain;
import dev.typedmx.internal.api.gradients.PseudoInverses;
import dev.typedmx.internal.api.steps.Extents;
import dev.typedmx.internal.edge.NDArrays;
import dev.typedmx.internal.edge.Scopes;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The singular value decomposition, and what follows from it. Whatever must tell a small value from
 * zero works in float64, as NumPy does: in float32, rounding alone is above the default cutoffs.
 */
public final class SingularValues {
  private static final Map<String, String> ALONG_ROWS = Map.of("axis", "1", "keepdims", "true");

  private SingularValues() {}

  /**
   * {@return the decomposition of each matrix}
   *
   * @param chain runs the steps
   * @param a the matrices
   * @param full whether U and Vh are square
   */
  public static Svd svd(OperatorChain chain, NDArray a, boolean full) {
    Matrices matrices = Matrices.of("svd", a);
    DType dtype = Matrices.precision(a);
    long m = matrices.rows();
    long n = matrices.columns();
    long k = matrices.smallerSide();
    if (matrices.isEmpty()) {
      return new Svd(
          full ? matrices.identity(chain, dtype, m) : matrices.zeros(chain, dtype, m, k),
          matrices.zeros(chain, dtype, k),
          full ? matrices.identity(chain, dtype, n) : matrices.zeros(chain, dtype, k, n));
    }
    Svd thin = Matrices.svd(chain, matrices.stack(chain, dtype));
    NDArray u = full && m > k ? QrFactors.complete(chain, thin.u()) : thin.u();
    NDArray vh =
        full && n > k
            ? Matrices.transpose(
                chain, QrFactors.complete(chain, Matrices.transpose(chain, thin.vh())))
            : thin.vh();
    return new Svd(
        matrices.unstack(chain, u, m, full ? m : k),
        matrices.unstack(chain, thin.s(), k),
        matrices.unstack(chain, vh, full ? n : k, n));
  }

  /**
   * {@return the pseudo-inverse of each matrix}
   *
   * @param chain runs the steps
   * @param a the matrices
   * @param rcond the fraction of the largest singular value up to which the others count as zero
   * @param hermitian whether they are symmetric
   */
  public static NDArray pinv(OperatorChain chain, NDArray a, Operand rcond, boolean hermitian) {
    Matrices matrices = hermitian ? Matrices.square("pinv", a) : Matrices.of("pinv", a);
    DType dtype = Matrices.precision(a);
    if (matrices.isEmpty()) {
      return matrices.zeros(chain, dtype, matrices.columns(), matrices.rows());
    }
    Svd parts = decompose(chain, matrices, hermitian);
    NDArray sizes = chain.run("_npi_absolute", parts.s());
    NDArray cutoff = fractionOfLargest(chain, sizes, matrices.column(chain, "rcond", rcond));
    NDArray kept = chain.run("broadcast_greater", sizes, cutoff);
    // Dropped values divide 0 by 1. A NaN spreads, as it should.
    NDArray divisors =
        chain.run(
            "_npi_add",
            chain.run("_npi_multiply", parts.s(), kept),
            chain.run("logical_not", kept));
    NDArray reciprocals = chain.run("_npi_true_divide", kept, divisors);
    Shape column = Extents.append(reciprocals.shape(), 1);
    NDArray scaled = chain.run("_npi_multiply", parts.vh(), chain.reshape(reciprocals, column));
    NDArray inverse =
        chain.run(
            "_linalg_gemm2",
            Map.of("transpose_a", "true", "transpose_b", "true"),
            scaled,
            parts.u());
    if (Scopes.isTracing(chain.scope())
        || (chain.scope().isRecording() && NDArrays.needsGradient(a))) {
      NDArray stack = matrices.stack(chain, DType.FLOAT64);
      inverse =
          chain.own(
              PseudoInverses.withGradient(
                  chain.scope(), inverse, stack, parts, reciprocals, hermitian));
    }
    return chain.cast(matrices.unstack(chain, inverse, matrices.columns(), matrices.rows()), dtype);
  }

  /**
   * {@return the rank of each matrix}
   *
   * @param chain runs the steps
   * @param a the matrices
   * @param tol the size up to which a singular value counts as zero, or null for the default
   * @param hermitian whether they are symmetric
   */
  public static NDArray rank(
      OperatorChain chain, NDArray a, @Nullable Operand tol, boolean hermitian) {
    if (a.shape().ndim() < 2) {
      return rank(chain, chain.reshape(a, Shape.of(1, a.shape().size())), Operand.real(0), false);
    }
    Matrices matrices = hermitian ? Matrices.square("matrixRank", a) : Matrices.of("matrixRank", a);
    if (matrices.isEmpty()) {
      return matrices.zeros(chain, DType.INT64);
    }
    NDArray sizes = chain.run("_npi_absolute", decompose(chain, matrices, hermitian).s());
    double epsilon = Matrices.precision(a) == DType.FLOAT32 ? Math.ulp(1f) : Math.ulp(1.0);
    double fraction = epsilon * Math.max(matrices.rows(), matrices.columns());
    NDArray cutoff =
        tol == null
            ? fractionOfLargest(chain, sizes, chain.number(fraction, DType.FLOAT64))
            : matrices.column(chain, "tol", tol);
    NDArray count = chain.run("sum", ALONG_ROWS, chain.run("broadcast_greater", sizes, cutoff));
    return chain.cast(matrices.unstack(chain, count), DType.INT64);
  }

  /** For symmetric matrices the values are eigenvalues: signed, and in another order. */
  private static Svd decompose(OperatorChain chain, Matrices matrices, boolean hermitian) {
    NDArray stack = matrices.stack(chain, DType.FLOAT64);
    if (!hermitian) {
      return Matrices.svd(chain, stack);
    }
    List<NDArray> eigen = chain.all("_npi_eigh", Map.of(), stack);
    return new Svd(eigen.get(1), eigen.get(0), Matrices.transpose(chain, eigen.get(1)));
  }

  private static NDArray fractionOfLargest(OperatorChain chain, NDArray sizes, NDArray fraction) {
    return chain.run("_npi_multiply", chain.run("max", ALONG_ROWS, sizes), fraction);
  }

  /**
   * {@return the least-squares solution of a system}
   *
   * @param chain runs the steps
   * @param a the coefficients
   * @param b the right-hand sides
   * @param rcond the relative cutoff for singular values, or null for the default
   */
  public static Lstsq lstsq(OperatorChain chain, NDArray a, NDArray b, @Nullable Double rcond) {
    int ndim = b.shape().ndim();
    if (a.shape().ndim() != 2 || ndim < 1 || ndim > 2 || a.shape().get(0) != b.shape().get(0)) {
      throw new IllegalArgumentException(
          "lstsq needs a of shape (M, N) and b of (M,) or (M, K), but got %s and %s"
              .formatted(a.shape(), b.shape()));
    }
    double cutoff =
        rcond == null ? Math.ulp(1.0) * Math.max(a.shape().get(0), a.shape().get(1)) : rcond;
    List<NDArray> parts =
        Lapack.lstsq(chain, chain.cast(a, DType.FLOAT64), chain.cast(b, DType.FLOAT64), cutoff);
    DType dtype = Matrices.precision(a, b);
    return new Lstsq(
        chain.cast(parts.get(0), dtype),
        chain.cast(parts.get(1), dtype),
        parts.get(2),
        chain.cast(parts.get(3), dtype));
  }
}
