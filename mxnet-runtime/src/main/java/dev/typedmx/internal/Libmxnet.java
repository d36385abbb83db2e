package dev.typedmx.internal;

import com.sun.jna.Library;
import com.sun.jna.Native;
import com.sun.jna.NativeLibrary;
import java.util.Map;
import java.util.Objects;

/** The one libmxnet of this process. */
public final class Libmxnet {
  private Libmxnet() {}

  /** Loads the library unless it is loaded. */
  public static void load() {
    library();
  }

  /** Binds the static native methods of a raw layer class to the library's functions. */
  static void bind(Class<?> raw) {
    Native.register(raw, library());
  }

  private static NativeLibrary library() {
    return NativeLibrary.getInstance(
        Objects.requireNonNull(System.getProperty("mxnet.library")),
        Map.of(Library.OPTION_OPEN_FLAGS, 1, Library.OPTION_STRING_ENCODING, "UTF-8"));
  }
}
