package dev.typedmx.internal.c;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.jna.Pointer;
import com.sun.jna.StringArray;
import java.util.Map;

/** Parameters as the library takes them: two arrays of C strings, which closing frees. */
public final class KeyValues implements AutoCloseable {
  private final StringArray keys;
  private final StringArray values;

  /** Copies parameters to native memory. */
  public KeyValues(Map<String, String> parameters) {
    keys = new StringArray(parameters.keySet().toArray(String[]::new), UTF_8.name());
    values = new StringArray(parameters.values().toArray(String[]::new), UTF_8.name());
  }

  /** The names. */
  public long keys() {
    return Pointer.nativeValue(keys);
  }

  /** The texts, in the order of the names. */
  public long values() {
    return Pointer.nativeValue(values);
  }

  @Override
  public void close() {
    keys.close();
    values.close();
  }
}
