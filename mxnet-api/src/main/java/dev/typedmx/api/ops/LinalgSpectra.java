package dev.typedmx.api.ops;

import dev.typedmx.NDArray;
import dev.typedmx.Scope;
import dev.typedmx.internal.api.OperatorChain;
import dev.typedmx.internal.api.linalg.Norms;
import dev.typedmx.internal.api.linalg.QrFactors;
import dev.typedmx.internal.api.linalg.SingularValues;
import java.util.function.Consumer;

/** The methods of {@link NpLinalg} that factorize matrices of any shape, or measure them. */
abstract class LinalgSpectra extends LinalgSystems {
  LinalgSpectra(Scope scope) {
    super(scope);
  }

  /**
   * {@return the singular value decomposition of each matrix} As in NumPy, the factors are square
   * by default; Python's {@code mx.np} gives only the reduced ones.
   *
   * @param a matrices of any shape
   */
  public Svd svd(NDArray a) {
    return svd(a, o -> {});
  }

  /**
   * {@return the singular value decomposition of each matrix} As in NumPy, the factors are square
   * by default; Python's {@code mx.np} gives only the reduced ones.
   *
   * @param a matrices of any shape
   * @param options sets whether the factors are square
   */
  public Svd svd(NDArray a, Consumer<NpLinalgSvdOptions> options) {
    NpLinalgSvdOptions chosen = new NpLinalgSvdOptions();
    options.accept(chosen);
    try (OperatorChain chain = new OperatorChain(owner)) {
      Svd parts = SingularValues.svd(chain, a, chosen.fullMatrices);
      return new Svd(chain.keep(parts.u()), chain.keep(parts.s()), chain.keep(parts.vh()));
    }
  }

  /**
   * {@return each matrix as orthonormal columns times an upper triangle} NumPy's modes {@code r}
   * and {@code raw} are not offered.
   *
   * @param a matrices of any shape
   */
  public Qr qr(NDArray a) {
    return qr(a, o -> {});
  }

  /**
   * {@return each matrix as orthonormal columns times an upper triangle} NumPy's modes {@code r}
   * and {@code raw} are not offered.
   *
   * @param a matrices of any shape
   * @param options sets the shapes of the factors
   */
  public Qr qr(NDArray a, Consumer<NpLinalgQrOptions> options) {
    NpLinalgQrOptions chosen = new NpLinalgQrOptions();
    options.accept(chosen);
    try (OperatorChain chain = new OperatorChain(owner)) {
      Qr parts = QrFactors.qr(chain, a, chosen.mode == NpLinalgQrOptions.Mode.COMPLETE);
      return new Qr(chain.keep(parts.q()), chain.keep(parts.r()));
    }
  }

  /**
   * {@return the singular values of each matrix, descending}
   *
   * @param a matrices of any shape
   */
  public NDArray svdvals(NDArray a) {
    return compute(null, chain -> SingularValues.svd(chain, a, false).s());
  }

  /**
   * {@return the singular values of each matrix, descending}
   *
   * @param a matrices of any shape
   * @param options sets where to write
   */
  public NDArray svdvals(NDArray a, Consumer<OutOptions> options) {
    return copy(svdvals(a), options);
  }

  /**
   * {@return the Moore-Penrose pseudo-inverse of each matrix}
   *
   * @param a matrices of any shape
   */
  public NDArray pinv(NDArray a) {
    return pinv(a, o -> {});
  }

  /**
   * {@return the Moore-Penrose pseudo-inverse of each matrix}
   *
   * @param a matrices of any shape
   * @param options sets the cutoff, the symmetry or where to write
   */
  public NDArray pinv(NDArray a, Consumer<NpLinalgPinvOptions> options) {
    NpLinalgPinvOptions chosen = new NpLinalgPinvOptions();
    options.accept(chosen);
    return compute(
        chosen.out, chain -> SingularValues.pinv(chain, a, chosen.rcond, chosen.hermitian));
  }

  /**
   * {@return the rank of each matrix, as int64} It is the count of singular values above a
   * tolerance.
   *
   * @param a matrices; a vector or a number has rank 1 unless it is all zeros
   */
  public NDArray matrixRank(NDArray a) {
    return matrixRank(a, o -> {});
  }

  /**
   * {@return the rank of each matrix, as int64} It is the count of singular values above a
   * tolerance.
   *
   * @param a matrices; a vector or a number has rank 1 unless it is all zeros
   * @param options sets the tolerance, the symmetry or where to write
   */
  public NDArray matrixRank(NDArray a, Consumer<NpLinalgMatrixRankOptions> options) {
    NpLinalgMatrixRankOptions chosen = new NpLinalgMatrixRankOptions();
    options.accept(chosen);
    return compute(
        chosen.out, chain -> SingularValues.rank(chain, a, chosen.tol, chosen.hermitian));
  }

  /**
   * {@return the x that brings the matrix product of a and x nearest to b, with measures of the
   * fit} It waits for the result, since the shape of the residuals depends on the rank.
   *
   * @param a one M by N matrix
   * @param b a vector of length M, or an M by K matrix
   */
  public Lstsq lstsq(NDArray a, NDArray b) {
    return lstsq(a, b, o -> {});
  }

  /**
   * {@return the x that brings the matrix product of a and x nearest to b, with measures of the
   * fit} It waits for the result, since the shape of the residuals depends on the rank.
   *
   * @param a one M by N matrix
   * @param b a vector of length M, or an M by K matrix
   * @param options sets the cutoff
   */
  public Lstsq lstsq(NDArray a, NDArray b, Consumer<NpLinalgLstsqOptions> options) {
    NpLinalgLstsqOptions chosen = new NpLinalgLstsqOptions();
    options.accept(chosen);
    try (OperatorChain chain = new OperatorChain(owner)) {
      Lstsq parts = SingularValues.lstsq(chain, a, b, chosen.rcond);
      return new Lstsq(
          chain.keep(parts.x()),
          chain.keep(parts.residuals()),
          chain.keep(parts.rank()),
          chain.keep(parts.s()));
    }
  }

  /**
   * {@return a norm of vectors or matrices} By default it is the square root of the sum of all
   * squares, which for a matrix is the Frobenius norm.
   *
   * @param x the array to measure
   * @throws IllegalArgumentException if there is no such norm for that many axes, or the order is
   *     negative and there is nothing to measure
   */
  public NDArray norm(NDArray x) {
    return norm(x, o -> {});
  }

  /**
   * {@return a norm of vectors or matrices} By default it is the square root of the sum of all
   * squares, which for a matrix is the Frobenius norm.
   *
   * @param x the array to measure
   * @param options sets the order, the axes, whether they stay, or where to write
   * @throws IllegalArgumentException if there is no such norm for that many axes, or the order is
   *     negative and there is nothing to measure
   */
  public NDArray norm(NDArray x, Consumer<NpLinalgNormOptions> options) {
    NpLinalgNormOptions chosen = new NpLinalgNormOptions();
    options.accept(chosen);
    return compute(chosen.out, chain -> Norms.norm(chain, x, chosen.request()));
  }

  /**
   * {@return a norm of vectors that may lie along any number of axes} By default it is the
   * Euclidean length of the whole array.
   *
   * @param x the array to measure
   */
  public NDArray vectorNorm(NDArray x) {
    return vectorNorm(x, o -> {});
  }

  /**
   * {@return a norm of vectors that may lie along any number of axes} By default it is the
   * Euclidean length of the whole array.
   *
   * @param x the array to measure
   * @param options sets the order, the axes, whether they stay, or where to write
   */
  public NDArray vectorNorm(NDArray x, Consumer<NpLinalgVectorNormOptions> options) {
    NpLinalgVectorNormOptions chosen = new NpLinalgVectorNormOptions();
    options.accept(chosen);
    return compute(
        chosen.out, chain -> Norms.vectorNorm(chain, x, chosen.ord, chosen.axis, chosen.keepdims));
  }

  /**
   * {@return a norm of each matrix} By default it is the Frobenius norm over the last two axes.
   *
   * @param x the array to measure
   * @throws IllegalArgumentException if there is no such norm for that many axes, or the order is
   *     negative and there is nothing to measure
   */
  public NDArray matrixNorm(NDArray x) {
    return matrixNorm(x, o -> {});
  }

  /**
   * {@return a norm of each matrix} By default it is the Frobenius norm over the last two axes.
   *
   * @param x the array to measure
   * @param options sets the order, the axes, whether they stay, or where to write
   * @throws IllegalArgumentException if there is no such norm for that many axes, or the order is
   *     negative and there is nothing to measure
   */
  public NDArray matrixNorm(NDArray x, Consumer<NpLinalgNormOptions> options) {
    NpLinalgNormOptions chosen = new NpLinalgNormOptions();
    options.accept(chosen);
    return compute(chosen.out, chain -> Norms.matrixNorm(chain, x, chosen.request()));
  }
}
