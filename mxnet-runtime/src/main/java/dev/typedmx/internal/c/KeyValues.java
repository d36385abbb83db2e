package dev.typedmx.internal.c;

import com.sun.jna.Pointer;
import com.sun.jna.StringArray;
import java.util.Collection;
import java.util.Map;

/** Parameters as the library takes them: two arrays of C strings, which closing frees. */
public final class KeyValues implements AutoCloseable {
  public final long keys;
  public final long values;
  private final StringArray[] lists;

  public KeyValues(Map<String, String> parameters) {
    lists = new StringArray[] {copy(parameters.keySet()), copy(parameters.values())};
    keys = Pointer.nativeValue(lists[0]);
    values = Pointer.nativeValue(lists[1]);
  }

  private static StringArray copy(Collection<String> texts) {
    return new StringArray(texts.toArray(String[]::new), "UTF-8");
  }

  @Override
  public void close() {
    lists[0].close();
    lists[1].close();
  }
}
