package dev.typedmx.ffi;

import static java.util.Objects.requireNonNull;

import dev.typedmx.MXNetException;
import dev.typedmx.NDArray;
import dev.typedmx.Scope;
import dev.typedmx.Shape;
import dev.typedmx.internal.c.Libmxnet;
import dev.typedmx.internal.packed.NativeFunction;
import dev.typedmx.internal.packed.ObjectHandle;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One of the library's global functions, which take and return values of any type. It needs no
 * closing, and any thread may call it.
 *
 * <p>The library gives only their names. Calls of the functions for containers are checked in full.
 * Those named {@code _npi.*} and {@code _npx.*} run operators, without the repairs of their typed
 * methods. Unless the scope is trusting they take no empty array, and keep their guard's rules;
 * most whose guard has rules on parameters are refused instead. Prefer the typed methods or {@link
 * Scope#invoke} for those.
 *
 * <p>The exceptions are {@code zeros}, {@code ones}, {@code take}, {@code split} and {@code
 * tensordot}. {@code cached_op.*}, {@code ndarray_handle.*} and the {@code _npx} forms of control
 * flow work on raw addresses, and are refused. A string may not hold a NUL, except in an {@link
 * MXString} or a container, and the library cuts a plain string result at its first one.
 */
public final class PackedFunction {
  final String name;
  final NativeFunction function;
  final Convention convention;

  private PackedFunction(String name, NativeFunction function) {
    this.name = name;
    this.function = function;
    this.convention = Convention.of(name);
  }

  /** {@return the names of all global functions, sorted, including those of loaded libraries} */
  public static List<String> names() {
    Libmxnet.load();
    return NativeFunction.names();
  }

  /**
   * {@return the function with this name}
   *
   * @param name one of {@link #names()}
   * @throws IllegalArgumentException if there is none
   */
  public static PackedFunction get(String name) {
    Libmxnet.load();
    return NativeFunction.find(
            Arguments.withoutNul(requireNonNull(name, "name"), "A function's name"))
        .map(function -> new PackedFunction(name, function))
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "MXNet "
                        + Libmxnet.version()
                        + " has no packed function named "
                        + name
                        + ". PackedFunction.names() lists them."));
  }

  /** {@return the native name} */
  public String name() {
    return name;
  }

  /**
   * Calls the function. It borrows the arguments, which stay with their owners.
   *
   * @param scope owns a new array or object, and gives the training mode
   * @param arguments each is null, an integer or real of a primitive type, a boolean, a {@link
   *     CharSequence}, a {@code byte[]}, an {@link NDArray} or an {@link MXObject}; a {@link List}
   *     or {@link Shape} goes as an {@link Adt}, and a {@link Map} as an {@link MXMap}
   * @return null, or a {@code Long}, {@code Double}, {@code String}, {@code byte[]}, {@code
   *     NDArray} or {@code MXObject}; an array that was an argument comes back as itself, with no
   *     change of owner
   * @throws IllegalArgumentException if an argument has no native form, or the call is one that is
   *     known to crash
   * @throws IllegalStateException if the scope or an argument is closed, or the scope's trace or
   *     recording would miss the call
   * @throws UnsupportedOperationException if the function takes or returns raw addresses, or runs
   *     an operator whose guard cannot be applied
   * @throws MXNetException if the library refuses the call
   */
  public @Nullable Object call(Scope scope, @Nullable Object... arguments) {
    Object result = callUnowned(scope, arguments);
    return result instanceof ObjectHandle object ? ObjectTypes.wrap(scope, object) : result;
  }

  /** As {@link #call}, but an object comes as a handle that the caller must close or have owned. */
  @Nullable Object callUnowned(Scope scope, @Nullable Object @Nullable ... arguments) {
    try (Arguments encoder = new Arguments(requireNonNull(scope, "scope"))) {
      // That is how Java passes a lone null.
      return encoder.call(this, arguments == null ? new Object[1] : arguments.clone());
    }
  }

  /** {@return the native name} */
  @Override
  public String toString() {
    return name;
  }
}
