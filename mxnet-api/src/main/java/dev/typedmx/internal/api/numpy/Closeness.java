package dev.typedmx.internal.api.numpy;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Scope;
import dev.typedmx.api.ops.Np;
import dev.typedmx.internal.api.steps.StepScope;

/**
 * Comparison within a tolerance.
 *
 * @param rtol the tolerance, as a fraction of the second operand
 * @param atol added to that
 * @param equalNan whether two NaNs are close
 */
public record Closeness(double rtol, double atol, boolean equalNan) {
  /**
   * {@return whether each pair of elements is close}
   *
   * @param scope owns the result
   * @param a the first array
   * @param b the second
   */
  public NDArray each(Scope scope, NDArray a, NDArray b) {
    return StepScope.one(scope, s -> compare(s, a, b));
  }

  /**
   * {@return whether all pairs of elements are close}
   *
   * @param scope runs the steps
   * @param a the first array
   * @param b the second
   */
  public boolean all(Scope scope, NDArray a, NDArray b) {
    return StepScope.compute(scope, s -> s.np.all(compare(s, a, b)).item() != 0);
  }

  private NDArray compare(StepScope s, NDArray first, NDArray second) {
    Np np = s.np;
    NDArray a = s.as(first, DType.FLOAT64);
    NDArray b = s.as(second, DType.FLOAT64);
    NDArray allowed = np.add(np.multiply(np.abs(b), rtol), atol);
    NDArray near = np.bitwiseAnd(np.lessEqual(np.abs(np.subtract(a, b)), allowed), np.isfinite(b));
    NDArray close = np.bitwiseOr(near, np.equal(a, b));
    return equalNan ? np.bitwiseOr(close, np.bitwiseAnd(np.isnan(a), np.isnan(b))) : close;
  }
}
