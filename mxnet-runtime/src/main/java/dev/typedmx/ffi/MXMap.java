package dev.typedmx.ffi;

import static java.util.Objects.requireNonNull;

import dev.typedmx.Scope;
import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.Collection;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * MXNet's map, as an unmodifiable Java one in no particular order. Keys and values are read as the
 * items of an {@link Adt} are. A value can be null, and a key cannot.
 *
 * <p>The library finds any key but a string by identity. This class finds an equal key, and
 * converts as {@link #of} does, so {@code get(1)} finds the key {@code 1L}.
 */
public final class MXMap extends MXObject implements Map<Object, @Nullable Object> {
  private final Map<Object, @Nullable Object> view = Collections.unmodifiableMap(new Entries());

  // Made on first use, and guarded by the view.
  private @Nullable Contents contents;

  /** Keys and values in turn, and where each key's value is among them. */
  private record Contents(Adt items, Map<Object, Integer> positions) {}

  MXMap(MXObject plain) {
    super(plain);
  }

  /**
   * Makes a map. It holds arrays as {@link Adt#of} does.
   *
   * @param scope owns it
   * @param entries keys and values of the kinds that an {@code Adt} takes
   * @return the map
   * @throws IllegalArgumentException if a key is null or an array, two keys convert to one, or a
   *     key or value has no native form
   * @throws UnsupportedOperationException on MXNet 1.9
   */
  public static MXMap of(Scope scope, Map<?, ?> entries) {
    ObjectTypes.requireSupport("MXMap");
    return (MXMap)
        requireNonNull(PackedFunction.get("_Map").call(scope, Arguments.alternating(entries)));
  }

  @Override
  public MXMap retain(Scope scope) {
    return (MXMap) super.retain(scope);
  }

  @Override
  public void close() {
    synchronized (view) {
      super.close();
      if (contents != null) {
        contents.items().close();
      }
    }
  }

  /** {@return how many entries there are} */
  @Override
  public int size() {
    return view.size();
  }

  /** {@return whether there is no entry} */
  @Override
  public boolean isEmpty() {
    return view.isEmpty();
  }

  /** Tells whether a key equals the given one. */
  @Override
  public boolean containsKey(@Nullable Object key) {
    return view.containsKey(key);
  }

  /** Tells whether a value equals the given one. */
  @Override
  public boolean containsValue(@Nullable Object value) {
    return view.containsValue(Arguments.sought(value));
  }

  /** Gives the value of an equal key, or null if there is none. */
  @Override
  public @Nullable Object get(@Nullable Object key) {
    return view.get(key);
  }

  /** {@return the keys, which cannot be changed} */
  @Override
  public Set<Object> keySet() {
    return view.keySet();
  }

  /** {@return the values, which cannot be changed} */
  @Override
  public Collection<@Nullable Object> values() {
    return view.values();
  }

  /** {@return the entries, which cannot be changed} */
  @Override
  public Set<Entry<Object, @Nullable Object>> entrySet() {
    return view.entrySet();
  }

  /** Throws {@link UnsupportedOperationException}, since the entries cannot change. */
  @Override
  public @Nullable Object put(Object key, @Nullable Object value) {
    return view.put(key, value);
  }

  /** Throws {@link UnsupportedOperationException}, since the entries cannot change. */
  @Override
  public void putAll(Map<?, ?> entries) {
    view.putAll(entries);
  }

  /** Throws {@link UnsupportedOperationException}, since the entries cannot change. */
  @Override
  public @Nullable Object remove(@Nullable Object key) {
    return view.remove(key);
  }

  /** Throws {@link UnsupportedOperationException}, since the entries cannot change. */
  @Override
  public void clear() {
    view.clear();
  }

  /**
   * {@return whether the other is a map with equal entries}
   *
   * @param other any object
   */
  @Override
  public boolean equals(@Nullable Object other) {
    return other == this || view.equals(other);
  }

  /** {@return the hash that any map of these entries has} */
  @Override
  public int hashCode() {
    return view.hashCode();
  }

  /** {@return the entries as any map prints them, or that this is closed} */
  @Override
  public String toString() {
    return isClosed() ? super.toString() : view.toString();
  }

  private Contents contents() {
    synchronized (view) {
      handle();
      if (contents == null) {
        Adt items =
            (Adt) requireNonNull(PackedFunction.get("container._MapItems").call(scope(), this));
        Map<Object, Integer> positions = new LinkedHashMap<>();
        for (int i = 0; i < items.size(); i += 2) {
          positions.putIfAbsent(requireNonNull(items.get(i)), i + 1);
        }
        contents = new Contents(items, positions);
      }
      return contents;
    }
  }

  private final class Entries extends AbstractMap<Object, @Nullable Object> {
    @Override
    public boolean containsKey(@Nullable Object key) {
      return contents().positions().containsKey(Arguments.sought(key));
    }

    @Override
    public @Nullable Object get(@Nullable Object key) {
      Contents known = contents();
      Integer position = known.positions().get(Arguments.sought(key));
      return position == null ? null : known.items().get(position);
    }

    @Override
    public Set<Entry<Object, @Nullable Object>> entrySet() {
      return new AbstractSet<>() {
        @Override
        public int size() {
          return contents().positions().size();
        }

        @Override
        public Iterator<Entry<Object, @Nullable Object>> iterator() {
          Adt items = contents().items();
          return contents().positions().values().stream()
              .<Entry<Object, @Nullable Object>>map(
                  at ->
                      new SimpleImmutableEntry<>(requireNonNull(items.get(at - 1)), items.get(at)))
              .iterator();
        }
      };
    }
  }
}
