package dev.typedmx.api.typed;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** The types that went into a graph in one real run, and those that came out. */
record Prediction(Path symbol, Map<String, Real> inputs, List<Real> outputs) {
  record Real(DType dtype, Shape shape) {
    static Real of(NDArray array) {
      return new Real(array.dtype(), array.shape());
    }
  }
}
