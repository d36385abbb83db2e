package dev.typedmx.api;

import dev.typedmx.NDArray;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;

final class Models {
  static Model load(MX mx, Path symbol, Path parameters) throws IOException {
    throw new UnsupportedOperationException();
  }

  static Model load(MX mx, InputStream symbol, InputStream parameters) throws IOException {
    throw new UnsupportedOperationException();
  }

  static Model load(MX mx, Path symbol, Map<String, NDArray> parameters) throws IOException {
    throw new UnsupportedOperationException();
  }

  static Model trace(
      MX mx,
      Map<String, NDArray> inputs,
      Map<String, NDArray> parameters,
      BiFunction<MX, Map<String, NDArray>, List<NDArray>> function) {
    throw new UnsupportedOperationException();
  }
}
