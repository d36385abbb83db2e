package dev.typedmx.internal.edge;

import dev.typedmx.NDArray;
import dev.typedmx.Scope;
import dev.typedmx.internal.call.CallContext;
import dev.typedmx.internal.memory.Owner;

/** What the API may ask of a scope, and users may not. */
public final class Scopes {
  private Scopes() {}

  public static void checkOpen(Scope scope) {
    context(scope).owner.checkOpen();
  }

  /** Also refuses a call that a recording or tracing scope inside this one would miss. */
  public static void checkCallable(Scope scope, String operator) {
    context(scope).checkCallable(operator);
  }

  public static boolean isTracing(Scope scope) {
    return context(scope).trace() != null;
  }

  public static boolean isTrusting(Scope scope) {
    return context(scope).trusting;
  }

  public static void trust(Scope scope) {
    context(scope).trusting = true;
  }

  public static void record(Scope scope, boolean on) {
    context(scope).record(on);
  }

  /** Makes it a program's own scope, whose calls are not taken for its parent's. */
  public static void standAlone(Scope scope) {
    context(scope).standsIn = false;
  }

  /** What closes with a scope, for a model or a dataset to live by. */
  public static Owner owner(Scope scope) {
    return context(scope).owner;
  }

  /** Whether an array belongs to a scope, or to one inside it. */
  public static boolean holds(Scope scope, NDArray array) {
    return owner(scope).holds(Door.get().handle(array));
  }

  private static CallContext context(Scope scope) {
    return Door.get().context(scope);
  }
}
