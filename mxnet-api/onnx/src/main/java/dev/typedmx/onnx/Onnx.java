package dev.typedmx.onnx;

import static java.util.Objects.requireNonNull;

import dev.typedmx.api.Model;
import dev.typedmx.internal.api.export.ModelView;
import dev.typedmx.internal.api.files.DraftFile;
import dev.typedmx.internal.onnx.export.Export;
import dev.typedmx.internal.onnx.graph.ModelFile;
import java.io.IOException;
import java.lang.ref.Reference;
import java.nio.file.Path;
import java.util.Map;

/**
 * Exports models to ONNX, with its operator set 18.
 *
 * <pre>{@code
 * Onnx.export(net, Map.of("data", "float32[batch, 3, 224, 224]"), Path.of("net.onnx"));
 * }</pre>
 */
public final class Onnx {
  private Onnx() {}

  /**
   * Writes a model that computes what {@link Model#predict} does, with the parameters' present
   * values, and the same names for its inputs and outputs. The file is replaced whole or not at
   * all.
   *
   * @param model a loaded or a traced model, which stays as it is
   * @param inputTypes for each input, a dtype and every axis, in the notation of {@code ArrayType}.
   *     An axis that is a name or {@code ?} stays free.
   * @param file where to write
   * @throws IllegalArgumentException if the model does not take those types, or if some nodes
   *     cannot be translated. The message then lists them all, each with its reason.
   * @throws IllegalStateException if the model is closed
   * @throws IOException if the file cannot be written
   */
  public static void export(Model model, Map<String, String> inputTypes, Path file)
      throws IOException {
    requireNonNull(inputTypes, "inputTypes");
    requireNonNull(file, "file");
    try {
      ModelFile onnx = Export.of(ModelView.of(requireNonNull(model, "model")), inputTypes);
      try (DraftFile draft = new DraftFile(file)) {
        onnx.write(draft.out());
        draft.out().close();
        draft.commit();
      }
    } finally {
      Reference.reachabilityFence(model);
    }
  }
}
