package dev.typedmx.internal.api.linalg;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.internal.api.steps.StepScope;

/**
 * Keeps NaN from LAPACK, whose C interface refuses a whole batch for one. A matrix that has any is
 * replaced by the identity, and its results by NaN.
 *
 * @param clean the matrices to work on
 * @param marks for each matrix, NaN if it has any and otherwise 1, in a matrix of one element
 */
record Nans(NDArray clean, NDArray marks) {
  static Nans in(StepScope s, NDArray matrices) {
    return where(s, s.np.isnan(matrices), matrices);
  }

  /** The same, where other elements spoil a matrix too. */
  static Nans where(StepScope s, NDArray spoiling, NDArray matrices) {
    NDArray spoilt = s.np.any(spoiling, o -> o.axis(-2, -1).keepdims(true));
    NDArray diagonal = s.np.equal(Matrices.offsets(s, matrices), 0);
    return new Nans(s.np.where(spoilt, diagonal, matrices), marks(s, spoilt, matrices.dtype()));
  }

  /** For right-hand sides, each of which runs along an axis and has a solution of its own. */
  static Nans along(StepScope s, int axis, NDArray matrices) {
    NDArray spoilt = s.np.any(s.np.isnan(matrices), o -> o.axis(axis).keepdims(true));
    return new Nans(s.np.where(spoilt, 0.0, matrices), marks(s, spoilt, matrices.dtype()));
  }

  private static NDArray marks(StepScope s, NDArray spoilt, DType dtype) {
    return s.as(s.np.where(spoilt, Double.NaN, 1.0), dtype);
  }

  /** Puts NaN back into a matrix for each matrix. */
  NDArray spoil(StepScope s, NDArray matrices) {
    return s.np.multiply(matrices, marks);
  }

  /** Puts NaN back into a number for each matrix. */
  NDArray spoilNumbers(StepScope s, NDArray numbers) {
    return s.np.multiply(numbers, s.np.ravel(marks));
  }
}
