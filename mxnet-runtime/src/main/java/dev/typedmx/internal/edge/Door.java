package dev.typedmx.internal.edge;

import static java.util.Objects.requireNonNull;

import dev.typedmx.NDArray;
import dev.typedmx.Scope;
import dev.typedmx.internal.call.CallContext;
import dev.typedmx.internal.memory.ArrayHandle;
import dev.typedmx.spi.Operator;
import java.lang.invoke.MethodHandles;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The one way to the insides of scopes and arrays, for the public packages and this one. The layers
 * beneath know neither class.
 */
public abstract class Door {
  private static volatile @Nullable Door instance;

  /** For the one implementation, which lives beside {@link NDArray}. */
  protected Door() {}

  /** Sets the implementation, as {@link NDArray} is initialized. */
  public static void install(Door door) {
    instance = door;
  }

  public static Door get() {
    if (instance == null) {
      try {
        MethodHandles.lookup().ensureInitialized(NDArray.class);
      } catch (IllegalAccessException e) {
        throw new LinkageError("NDArray is not accessible", e);
      }
    }
    return requireNonNull(instance);
  }

  public abstract CallContext context(Scope scope);

  /** What a scope knows of the operator with a native name. */
  public abstract Operator operator(Scope scope, String name);

  /** An open array's handle, to be pinned while the array is still reachable. */
  public abstract ArrayHandle handle(NDArray array);

  /** A new array of a scope, over a handle that no array has yet. */
  public abstract NDArray array(Scope scope, ArrayHandle handle);

  public final List<ArrayHandle> handles(List<NDArray> arrays) {
    return arrays.stream().map(this::handle).toList();
  }

  public final List<NDArray> arrays(Scope scope, List<ArrayHandle> handles) {
    return handles.stream().map(handle -> array(scope, handle)).toList();
  }
}
