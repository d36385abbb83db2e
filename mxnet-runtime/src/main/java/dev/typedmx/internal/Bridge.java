package dev.typedmx.internal;

import static java.util.Objects.requireNonNull;

import dev.typedmx.NDArray;
import dev.typedmx.Scope;
import dev.typedmx.spi.Operator;
import java.lang.invoke.MethodHandles;
import org.jspecify.annotations.Nullable;

/** Gives the rest of TypedMX the handles behind scopes and arrays, which users never see. */
public abstract class Bridge {
  private static volatile @Nullable Bridge instance;

  /** For the one implementation, which lives beside {@link NDArray}. */
  protected Bridge() {}

  /**
   * Sets the implementation, as {@link NDArray} is initialized.
   *
   * @param bridge the implementation
   */
  public static void install(Bridge bridge) {
    instance = bridge;
  }

  /** {@return the implementation} */
  public static Bridge get() {
    if (instance == null) {
      try {
        MethodHandles.lookup().ensureInitialized(NDArray.class);
      } catch (IllegalAccessException e) {
        throw new LinkageError("NDArray is not accessible", e);
      }
    }
    return requireNonNull(instance);
  }

  /**
   * {@return what a scope owns, which takes any kind of {@link Handle}}
   *
   * @param scope the scope
   */
  public abstract Owner owner(Scope scope);

  /**
   * {@return what a scope knows of an operator}
   *
   * @param scope the scope
   * @param name the operator's native name
   */
  public abstract Operator operator(Scope scope, String name);

  /**
   * {@return an array's handle, to be pinned while the array is still reachable}
   *
   * @param array the array
   * @throws IllegalStateException if it is closed
   */
  public abstract ArrayHandle handle(NDArray array);

  /**
   * {@return a new array over a handle}
   *
   * @param owner takes the handle
   * @param handle a handle that no array has yet
   */
  public abstract NDArray array(Owner owner, ArrayHandle handle);
}
