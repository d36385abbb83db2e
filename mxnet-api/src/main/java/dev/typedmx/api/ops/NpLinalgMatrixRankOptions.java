package dev.typedmx.api.ops;

import static java.util.Objects.requireNonNull;

import dev.typedmx.NDArray;
import dev.typedmx.internal.api.Operand;
import org.jspecify.annotations.Nullable;

/** The options of {@code matrixRank} in {@link NpLinalg np().linalg()}. */
public final class NpLinalgMatrixRankOptions {
  @Nullable Operand tol;
  boolean hermitian;
  @Nullable NDArray out;

  NpLinalgMatrixRankOptions() {}

  /**
   * Sets the size up to which a singular value counts as zero. By default it is the largest one,
   * times the longer side, times the dtype's precision.
   *
   * @param tol one for all the matrices
   * @return these options
   */
  public NpLinalgMatrixRankOptions tol(double tol) {
    this.tol = Operand.real(tol);
    return this;
  }

  /**
   * Sets the size up to which a singular value counts as zero. By default it is the largest one,
   * times the longer side, times the dtype's precision.
   *
   * @param tol one for each matrix, broadcast to the batch
   * @return these options
   */
  public NpLinalgMatrixRankOptions tol(NDArray tol) {
    this.tol = Operand.real(tol);
    return this;
  }

  /**
   * Sets whether the matrices are known to be symmetric. By default they are not.
   *
   * @param hermitian true to read only the lower triangle, which is quicker
   * @return these options
   */
  public NpLinalgMatrixRankOptions hermitian(boolean hermitian) {
    this.hermitian = hermitian;
    return this;
  }

  /**
   * Writes the result into an array. The call returns it, and its owner stays.
   *
   * @param out of the result's shape and dtype
   * @return these options
   */
  public NpLinalgMatrixRankOptions out(NDArray out) {
    this.out = requireNonNull(out, "out");
    return this;
  }
}
