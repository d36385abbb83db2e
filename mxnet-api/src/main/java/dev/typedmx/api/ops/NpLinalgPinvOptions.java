package dev.typedmx.api.ops;

import static java.util.Objects.requireNonNull;

import dev.typedmx.NDArray;
import dev.typedmx.internal.api.Operand;
import org.jspecify.annotations.Nullable;

/** The options of {@code pinv} in {@link NpLinalg np().linalg()}. */
public final class NpLinalgPinvOptions {
  Operand rcond = Operand.real(1e-15);
  boolean hermitian;
  @Nullable NDArray out;

  NpLinalgPinvOptions() {}

  /**
   * Sets the fraction of the largest singular value up to which others count as zero. By default it
   * is 1e-15.
   *
   * @param rcond one for all the matrices
   * @return these options
   */
  public NpLinalgPinvOptions rcond(double rcond) {
    this.rcond = Operand.real(rcond);
    return this;
  }

  /**
   * Sets the fraction of the largest singular value up to which others count as zero. By default it
   * is 1e-15.
   *
   * @param rcond one for each matrix, broadcast to the batch
   * @return these options
   */
  public NpLinalgPinvOptions rcond(NDArray rcond) {
    this.rcond = Operand.real(rcond);
    return this;
  }

  /**
   * Sets whether the matrices are known to be symmetric. By default they are not.
   *
   * @param hermitian true to read only the lower triangle, which is quicker
   * @return these options
   */
  public NpLinalgPinvOptions hermitian(boolean hermitian) {
    this.hermitian = hermitian;
    return this;
  }

  /**
   * Writes the result into an array. The call returns it, and its owner stays.
   *
   * @param out of the result's shape and dtype
   * @return these options
   */
  public NpLinalgPinvOptions out(NDArray out) {
    this.out = requireNonNull(out, "out");
    return this;
  }
}
