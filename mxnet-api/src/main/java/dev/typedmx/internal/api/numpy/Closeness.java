package dev.typedmx.internal.api.numpy;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Scope;
import dev.typedmx.api.ops.Np;
import dev.typedmx.internal.api.steps.StepScope;

/** Comparison within a tolerance. */
public final class Closeness {
  private Closeness() {}

  public static NDArray isclose(
      Scope scope, NDArray a, NDArray b, double rtol, double atol, boolean equalNan) {
    return StepScope.one(
        scope,
        s -> compare(s.np, s.as(a, DType.FLOAT64), s.as(b, DType.FLOAT64), rtol, atol, equalNan));
  }

  public static boolean allclose(
      Scope scope, NDArray a, NDArray b, double rtol, double atol, boolean equalNan) {
    return StepScope.compute(
        scope, s -> s.np.all(isclose(s, a, b, rtol, atol, equalNan)).item() != 0);
  }

  private static NDArray compare(
      Np np, NDArray a, NDArray b, double rtol, double atol, boolean equalNan) {
    NDArray allowed = np.add(np.multiply(np.abs(b), rtol), atol);
    NDArray near = np.bitwiseAnd(np.lessEqual(np.abs(np.subtract(a, b)), allowed), np.isfinite(b));
    NDArray close = np.bitwiseOr(near, np.equal(a, b));
    return equalNan ? np.bitwiseOr(close, np.bitwiseAnd(np.isnan(a), np.isnan(b))) : close;
  }
}
