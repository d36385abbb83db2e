package dev.typedmx.benchmarks.typed;

import dev.typedmx.api.MX;
import dev.typedmx.onnx.Onnx;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Gives ONNX Runtime the same models, with the same weights, in the working folder. */
public final class OnnxFiles {
  private OnnxFiles() {}

  public static void main(String[] args) throws IOException {
    for (String name : List.of("resnet", "mobilenet", "encoder")) {
      String type = name.equals("encoder") ? "float32[1, length]" : "float32[1, 3, 224, 224]";
      try (MX mx = MX.open()) {
        Onnx.export(
            Models.model(mx, Path.of(""), name), Map.of("data", type), Path.of(name + ".onnx"));
      }
    }
  }
}
