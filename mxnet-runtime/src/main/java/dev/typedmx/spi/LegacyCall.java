package dev.typedmx.spi;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.typedmx.MXNetException;
import dev.typedmx.NDArray;
import dev.typedmx.Scope;
import dev.typedmx.StorageType;
import dev.typedmx.internal.edge.Door;
import dev.typedmx.internal.memory.ArrayHandle;
import dev.typedmx.internal.plugin.LegacyFunction;
import dev.typedmx.internal.plugin.LegacyKernel;
import dev.typedmx.internal.registry.Registry;
import dev.typedmx.internal.value.Real;
import java.lang.ref.Reference;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * One call of a function in the registry that came before operators: filled in by one thread, then
 * run once by {@link #one} or {@link #all}.
 *
 * <p>A parameter with the name of one of the function's scalars is that scalar; the others are
 * passed by name. Arrays must be dense, and all counts must be those that the library gives.
 */
public final class LegacyCall extends Params {
  private final Scope scope;
  private final LegacyFunction function;
  private final Map<Integer, @Nullable NDArray> inputs = new TreeMap<>();
  private final Map<String, byte[]> bytes = new LinkedHashMap<>();
  private List<NDArray> out = List.of();
  private boolean spent;

  private LegacyCall(Scope scope, LegacyFunction function) {
    this.scope = scope;
    this.function = function;
  }

  /**
   * {@return a call with no inputs or parameters yet}
   *
   * @param scope owns the results
   * @param function the native name
   * @throws IllegalStateException if the scope is closed, recording or tracing
   * @throws MXNetException if there is no such function
   */
  public static LegacyCall of(Scope scope, String function) {
    LegacyKernel.checkScope(
        Door.get().context(requireNonNull(scope, "scope")), requireNonNull(function, "function"));
    return new LegacyCall(scope, LegacyFunction.find(function));
  }

  /**
   * Sets an input.
   *
   * @param slot its place among the inputs
   * @param name its name, for messages
   * @param array the array
   */
  public void input(int slot, String name, NDArray array) {
    inputs.put(slot, usable(name, array));
  }

  /**
   * {@return an input, or null if it is not set}
   *
   * @param slot its place among the inputs
   */
  public @Nullable NDArray input(int slot) {
    return inputs.get(slot);
  }

  /**
   * Sets an input to the library's array of no shape. Only a function that expects it survives it.
   *
   * @param slot its place among the inputs
   */
  public void omit(int slot) {
    checkUnspent();
    inputs.put(slot, null);
  }

  /**
   * Sets a named parameter to bytes, which may include NUL.
   *
   * @param key the parameter's native name
   * @param value the value, which is copied
   */
  public void putBytes(String key, byte[] value) {
    checkUnspent();
    bytes.put(withoutNul("A parameter's name", key), notNull(key, value).clone());
  }

  /**
   * {@return the bytes that a parameter was set to}
   *
   * @param key the parameter's native name
   */
  public byte[] bytes(String key) {
    return notNull(key, bytes.get(key));
  }

  /**
   * {@return the number that a parameter was set to}
   *
   * @param key the parameter's native name
   * @throws IllegalArgumentException if it was not set to one
   */
  public double number(String key) {
    Object value = entry(key);
    return value instanceof Real real ? real.value() : Double.parseDouble((String) value);
  }

  /**
   * Has the one output written into an array, which is then the result and keeps its owner.
   *
   * @param array the array
   */
  public void out(NDArray array) {
    out(List.of(notNull("out", array)));
  }

  /**
   * Has the outputs written into arrays, which are then the results and keep their owners.
   *
   * @param arrays one for each output
   */
  public void out(List<NDArray> arrays) {
    List<NDArray> checked = notNull("out", arrays).stream().map(a -> usable("out", a)).toList();
    checkCount("output arrays", function.declared().outputCount(), checked.size());
    if (checked.stream().anyMatch(NDArray::isReadOnly)) {
      throw new IllegalArgumentException(this + " cannot write into a read-only array");
    }
    out = checked;
  }

  /** {@return the arrays that are to receive the results, or an empty list} */
  public List<NDArray> out() {
    return out;
  }

  /**
   * Runs a function that has one output.
   *
   * @return the output
   * @throws IllegalArgumentException if a count is wrong
   * @throws MXNetException if the library refuses the call, or an input has failed
   */
  public NDArray one() {
    checkCount("output arrays", function.declared().outputCount(), 1);
    return all().get(0);
  }

  /**
   * Runs the function.
   *
   * @return its outputs, as an unmodifiable list
   * @throws IllegalArgumentException if a count is wrong
   * @throws MXNetException if the library refuses the call, or an input has failed
   */
  public List<NDArray> all() {
    checkUnspent();
    spent = true;
    checkCount("input arrays", function.declared().inputCount(), inputs.size());
    if (!function.allocates()) {
      checkCount("output arrays", function.declared().outputCount(), out.size());
    }
    Map<String, byte[]> named = new LinkedHashMap<>(bytes);
    toMap().forEach((key, text) -> named.put(key, text.getBytes(UTF_8)));
    function.scalarNames().forEach(named::remove);
    Door door = Door.get();
    List<@Nullable ArrayHandle> handles = new ArrayList<>();
    inputs.values().forEach(array -> handles.add(array == null ? null : door.handle(array)));
    try {
      List<ArrayHandle> made =
          new LegacyKernel(function, handles, scalars(), named)
              .run(door.context(scope), door.handles(out), entries);
      return out.isEmpty() ? door.arrays(scope, made) : out;
    } finally {
      // Otherwise the collector could close an input before it is pinned.
      Reference.reachabilityFence(this);
    }
  }

  /** {@return the function's name} */
  @Override
  public String toString() {
    return function.name();
  }

  Registry.LegacyFunction function() {
    return function.declared();
  }

  @Override
  void checkUnspent() {
    if (spent) {
      throw new IllegalStateException(
          "This call of " + this + " has already run. Its options cannot be kept for later.");
    }
  }

  private Object entry(String key) {
    Object value = get(key);
    if (value == null) {
      throw new IllegalArgumentException(this + " needs the scalar " + key);
    }
    return value;
  }

  private float[] scalars() {
    List<String> names = function.scalarNames();
    checkCount("scalars", function.declared().scalarCount(), names.size());
    float[] scalars = new float[names.size()];
    for (int i = 0; i < scalars.length; i++) {
      String name = names.get(i);
      double value = number(name);
      scalars[i] = (float) value;
      if (scalars[i] != value && !(entry(name) instanceof Real) && value == Math.rint(value)) {
        throw new IllegalArgumentException(
            "%s takes %s as a float, which cannot hold %s".formatted(this, name, entry(name)));
      }
    }
    return scalars;
  }

  private void checkCount(String what, int needed, int given) {
    if (needed != given) {
      throw new IllegalArgumentException(
          "The number of %s of %s is %s, but this call has %s"
              .formatted(what, this, needed, given));
    }
  }

  private NDArray usable(String name, NDArray array) {
    checkUnspent();
    try {
      Door.get().handle(notNull(name, array));
    } catch (IllegalStateException e) {
      throw new IllegalStateException(this + " cannot use " + name + ". " + e.getMessage(), e);
    }
    if (array.storageType() != StorageType.DENSE) {
      throw new IllegalArgumentException(
          "%s takes only dense arrays, and %s is sparse. Convert it with castStorage."
              .formatted(this, name));
    }
    return array;
  }
}
