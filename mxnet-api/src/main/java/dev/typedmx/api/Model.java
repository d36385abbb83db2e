package dev.typedmx.api;

import dev.typedmx.NDArray;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

public final class Model implements AutoCloseable, java.io.Serializable {
  private static final long serialVersionUID = 1;

  public List<String> inputNames() {
    throw new UnsupportedOperationException();
  }

  public List<String> outputNames() {
    throw new UnsupportedOperationException();
  }

  public Map<String, NDArray> parameters() {
    throw new UnsupportedOperationException();
  }

  public List<NDArray> predict(MX mx, Map<String, NDArray> inputs) {
    throw new UnsupportedOperationException();
  }

  public List<NDArray> forward(MX mx, Map<String, NDArray> inputs) {
    throw new UnsupportedOperationException();
  }

  public Model upTo(String layer) {
    throw new UnsupportedOperationException();
  }

  public void export(Path prefix, int epoch) throws IOException {
    throw new UnsupportedOperationException();
  }

  @Override
  public void close() {
    throw new UnsupportedOperationException();
  }
}
