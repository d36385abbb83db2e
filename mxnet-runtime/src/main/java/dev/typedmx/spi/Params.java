package dev.typedmx.spi;

import dev.typedmx.DType;
import dev.typedmx.Shape;
import dev.typedmx.StorageType;
import dev.typedmx.internal.value.Real;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Native parameters, each a key with a value in the text that the library reads back unchanged.
 *
 * <p>Putting a key again replaces its value. A null argument is a {@link NullPointerException} that
 * names the key.
 */
public abstract class Params {
  private static final Object[] EMPTY = {};

  // A longer tuple is written at once, since each step copies the text.
  private static final int SHORT_TUPLE = 8;

  /**
   * Keys and values in turn; a value is a String or a Real. Calls share it, so it never changes.
   */
  Object[] entries = EMPTY;

  /** Starts with no parameters. */
  protected Params() {}

  /**
   * Sets an integer.
   *
   * @param key the parameter's native name
   * @param value the value
   */
  public final void putLong(String key, long value) {
    put(key, Recent.text(value));
  }

  /**
   * Sets an unsigned integer.
   *
   * @param key the parameter's native name
   * @param value the value
   * @throws IllegalArgumentException if it is negative
   */
  public final void putCount(String key, long value) {
    if (value < 0) {
      throw new IllegalArgumentException(key + " cannot be negative: " + value);
    }
    putLong(key, value);
  }

  /**
   * Sets a boolean.
   *
   * @param key the parameter's native name
   * @param value the value
   */
  public final void putBoolean(String key, boolean value) {
    put(key, Boolean.toString(value));
  }

  /**
   * Sets a text, or the name of a choice.
   *
   * @param key the parameter's native name
   * @param value the value
   * @throws IllegalArgumentException if it holds a NUL character
   */
  public final void putText(String key, String value) {
    put(key, withoutNul(key, notNull(key, value)));
  }

  /**
   * Sets a native {@code float} to the float nearest a value.
   *
   * @param key the parameter's native name
   * @param value the value
   * @throws IllegalArgumentException if it is finite but too large for a float, or the library
   *     cannot parse that float
   */
  public final void putFloat(String key, double value) {
    checkFloatRange(key, value);
    putReal(key, value, Real.ofFloat(value));
  }

  /**
   * Sets a native {@code double}.
   *
   * @param key the parameter's native name
   * @param value the value
   * @throws IllegalArgumentException if the library cannot parse it
   */
  public final void putDouble(String key, double value) {
    putReal(key, value, Real.ofDouble(value));
  }

  /**
   * Sets a native {@code float or None} to the float nearest a value.
   *
   * @param key the parameter's native name
   * @param value the value
   * @throws IllegalArgumentException if that float is not finite
   */
  public final void putOptionalFloat(String key, double value) {
    put(key, finiteFloat(key, value));
  }

  /**
   * Sets a native {@code double or None}.
   *
   * @param key the parameter's native name
   * @param value the value
   * @throws IllegalArgumentException if it is not finite
   */
  public final void putOptionalDouble(String key, double value) {
    put(key, finiteDouble(key, value));
  }

  /**
   * Sets a native {@code double} to an integer.
   *
   * @param key the parameter's native name
   * @param value the value
   * @throws IllegalArgumentException if a double cannot hold it
   */
  public final void putExactDouble(String key, long value) {
    if (value == Long.MAX_VALUE || (long) (double) value != value) {
      throw new IllegalArgumentException(
          "%s travels as a double, which cannot hold %s exactly. Pass it in an int64 array."
              .formatted(key, value));
    }
    putLong(key, value);
  }

  /**
   * Sets a tuple of integers.
   *
   * @param key the parameter's native name
   * @param values the entries
   */
  public final void putLongs(String key, long[] values) {
    put(key, extended("()", notNull(key, values)));
  }

  /**
   * Sets a tuple of one or more integers.
   *
   * @param key the parameter's native name
   * @param first the first entry
   * @param rest the others
   */
  public final void putLongs(String key, long first, long[] rest) {
    put(key, extended(Recent.append("()", first), notNull(key, rest)));
  }

  /**
   * Sets a shape.
   *
   * @param key the parameter's native name
   * @param value the value
   */
  public final void putShape(String key, Shape value) {
    if (notNull(key, value).ndim() > SHORT_TUPLE) {
      putLongs(key, value.toArray());
      return;
    }
    String text = "()";
    for (int axis = 0; axis < value.ndim(); axis++) {
      text = Recent.append(text, value.get(axis));
    }
    put(key, text);
  }

  /**
   * Sets the path of a file.
   *
   * @param key the parameter's native name
   * @param value the value
   * @throws UnsupportedOperationException if it is not on the default file system
   */
  public final void putPath(String key, Path value) {
    putText(key, notNull(key, value).toFile().getAbsolutePath());
  }

  /**
   * Sets a storage type.
   *
   * @param key the parameter's native name
   * @param value the value
   */
  public final void putStorageType(String key, StorageType value) {
    put(key, nameOf(notNull(key, value)));
  }

  /**
   * Sets a tuple of floats.
   *
   * @param key the parameter's native name
   * @param values the entries
   * @throws IllegalArgumentException if an entry is not a finite float
   */
  public final void putFloats(String key, double[] values) {
    put(key, tuple(notNull(key, values).length, i -> finiteFloat(key, values[i])));
  }

  /**
   * Sets a tuple of one or more floats.
   *
   * @param key the parameter's native name
   * @param first the first entry
   * @param rest the others
   * @throws IllegalArgumentException if an entry is not a finite float
   */
  public final void putFloats(String key, double first, double[] rest) {
    put(
        key,
        tuple(notNull(key, rest).length + 1, i -> finiteFloat(key, i == 0 ? first : rest[i - 1])));
  }

  /**
   * Sets a tuple of doubles.
   *
   * @param key the parameter's native name
   * @param values the entries
   * @throws IllegalArgumentException if an entry is not a finite double
   */
  public final void putDoubles(String key, double[] values) {
    put(key, tuple(notNull(key, values).length, i -> finiteDouble(key, values[i])));
  }

  /**
   * Sets a tuple of one or more doubles.
   *
   * @param key the parameter's native name
   * @param first the first entry
   * @param rest the others
   * @throws IllegalArgumentException if an entry is not a finite double
   */
  public final void putDoubles(String key, double first, double[] rest) {
    put(
        key,
        tuple(notNull(key, rest).length + 1, i -> finiteDouble(key, i == 0 ? first : rest[i - 1])));
  }

  /**
   * Sets a tuple of integers in which null stands for {@code None}.
   *
   * @param key the parameter's native name
   * @param values the entries
   */
  public final void putNullableLongs(String key, @Nullable Long[] values) {
    put(key, tuple(notNull(key, values).length, i -> Objects.toString(values[i], "None")));
  }

  /**
   * Sets a tuple of tuples of integers.
   *
   * @param key the parameter's native name
   * @param values the entries
   */
  public final void putPairs(String key, long[][] values) {
    put(key, tuple(notNull(key, values).length, i -> extended("()", notNull(key, values[i]))));
  }

  /**
   * Sets a dtype.
   *
   * @param key the parameter's native name
   * @param value the value
   * @param allowed the dtypes that the parameter takes; none means any
   * @throws IllegalArgumentException if it is not among those allowed
   */
  public final void putDType(String key, DType value, DType... allowed) {
    notNull(key, value);
    if (notNull(key, allowed).length > 0 && !Arrays.asList(allowed).contains(value)) {
      throw new IllegalArgumentException(
          key + " must be one of " + Arrays.toString(allowed) + ", but is " + value);
    }
    put(key, value.numpyName());
  }

  /** {@return the parameters as the library is to be given them, in the order first put} */
  protected final Map<String, String> toMap() {
    Map<String, String> map = new LinkedHashMap<>();
    for (int i = 0; i < entries.length; i += 2) {
      map.put((String) entries[i], Real.textOf(entries[i + 1]));
    }
    return map;
  }

  /** A parameter's String or Real, or null if it is not set. */
  final @Nullable Object get(String key) {
    for (int i = 0; i < entries.length; i += 2) {
      if (key.equals(entries[i])) {
        return entries[i + 1];
      }
    }
    return null;
  }

  static String nameOf(StorageType type) {
    return switch (type) {
      case DENSE -> "default";
      case ROW_SPARSE -> "row_sparse";
      case CSR -> "csr";
    };
  }

  /** Throws if the parameters may no longer change. */
  void checkUnspent() {}

  private void put(String key, Object value) {
    checkUnspent();
    withoutNul("A parameter's name", notNull("A parameter's name", key));
    entries = Recent.put(entries, key, value);
  }

  private void putReal(String key, double value, @Nullable Real real) {
    if (real == null) {
      throw new IllegalArgumentException(
          "MXNet's parser cannot read %s exactly, for %s. Use a neighbouring value, or pass it in an array."
              .formatted(value, key));
    }
    put(key, real);
  }

  // Nullable and tuple parameters go through C++ streams, which round correctly in any locale.
  private static String finiteDouble(String key, double value) {
    checkFinite(key, value);
    return Double.toString(value);
  }

  private static String finiteFloat(String key, double value) {
    checkFinite(key, value);
    checkFloatRange(key, value);
    return Float.toString((float) value);
  }

  private static void checkFinite(String key, double value) {
    if (!Double.isFinite(value)) {
      throw new IllegalArgumentException(
          "MXNet takes only finite numbers for " + key + ", not " + value);
    }
  }

  private static void checkFloatRange(String key, double value) {
    if (Double.isFinite(value) && Float.isInfinite((float) value)) {
      throw new IllegalArgumentException(key + " is a float, which cannot hold " + value);
    }
  }

  /** The text of a tuple with more entries. */
  private static String extended(String tuple, long[] values) {
    if (values.length > SHORT_TUPLE) {
      String head = tuple.equals("()") ? "(" : tuple.replace(')', ',');
      return head + tuple(values.length, i -> Long.toString(values[i])).substring(1);
    }
    String text = tuple;
    for (long value : values) {
      text = Recent.append(text, value);
    }
    return text;
  }

  private static String tuple(int length, IntFunction<String> entry) {
    StringBuilder text = new StringBuilder("(");
    for (int i = 0; i < length; i++) {
      text.append(i == 0 ? "" : ",").append(entry.apply(i));
    }
    return text.append(')').toString();
  }

  static <T> T notNull(String name, @Nullable T value) {
    if (value == null) {
      throw new NullPointerException(name + " is null");
    }
    return value;
  }

  static String withoutNul(String name, String text) {
    if (text.indexOf(0) >= 0) {
      throw new IllegalArgumentException(name + " holds a NUL character, which would cut it short");
    }
    return text;
  }
}
