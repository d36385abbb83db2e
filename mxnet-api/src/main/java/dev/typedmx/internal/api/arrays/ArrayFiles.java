package dev.typedmx.internal.api.arrays;

import dev.typedmx.NDArray;
import dev.typedmx.api.ArrayFormat;
import dev.typedmx.api.MX;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Map;

public final class ArrayFiles {
  public static Map<String, NDArray> load(MX mx, Path file) throws IOException {
    throw new UnsupportedOperationException();
  }

  public static Map<String, NDArray> load(MX mx, InputStream in) throws IOException {
    throw new UnsupportedOperationException();
  }

  public static void save(MX mx, Path file, Map<String, NDArray> arrays) throws IOException {
    throw new UnsupportedOperationException();
  }

  public static void save(MX mx, OutputStream out, Map<String, NDArray> arrays, ArrayFormat format)
      throws IOException {
    throw new UnsupportedOperationException();
  }
}
