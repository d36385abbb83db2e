package dev.typedmx.internal.api.steps;

import dev.typedmx.NDArray;
import dev.typedmx.Scope;
import dev.typedmx.internal.edge.Scopes;

/** Checks on values that a typed method makes itself: at the call, or else when its trace runs. */
public final class ValueChecks {
  private ValueChecks() {}

  /**
   * {@return whether a scope skips the checks on values}
   *
   * @param scope the scope
   */
  public static boolean areSkippedIn(Scope scope) {
    return Scopes.isTrusting(scope);
  }

  /**
   * {@return an array's values, which can be had only if a condition holds} Outside a trace, this
   * waits for the condition.
   *
   * @param s runs the steps
   * @param a the array
   * @param condition bools, which must all be true
   * @param refusal what to say otherwise
   */
  public static NDArray provided(StepScope s, NDArray a, NDArray condition, String refusal) {
    if (areSkippedIn(s)) {
      return a;
    }
    if (Scopes.isTracing(s)) {
      NDArray one = s.npx.constraintCheck(condition, o -> o.msg(refusal));
      return s.np.multiply(a, s.as(one, a.dtype()));
    }
    if (condition.shape().size() > 0 && s.np.all(condition).item() == 0) {
      throw new IllegalArgumentException(refusal);
    }
    return a;
  }
}
