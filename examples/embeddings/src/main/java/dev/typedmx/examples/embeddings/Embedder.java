package dev.typedmx.examples.embeddings;

import static java.util.Objects.requireNonNull;

import ai.djl.huggingface.tokenizers.Encoding;
import ai.djl.huggingface.tokenizers.HuggingFaceTokenizer;
import com.google.gson.JsonParser;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.MX;
import dev.typedmx.api.Model;
import dev.typedmx.onnx.Onnx;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Turns sentences into unit vectors, with a model from a local folder. */
final class Embedder implements AutoCloseable {
  private static final int BATCH = 32;

  static {
    // The tokenizer's library would otherwise report its use, and look for a GPU build to fetch.
    System.setProperty("ai.djl.offline", "true");
    System.setProperty("OPT_OUT_TRACKING", "true");
  }

  private final HuggingFaceTokenizer tokenizer;
  private final Model model;

  /** The scope owns the model. */
  Embedder(MX mx, Path folder) throws IOException {
    Bert.Config config = Bert.Config.read(folder.resolve("config.json"));
    Map<String, NDArray> weights = mx.load(folder.resolve("model.safetensors"));
    NDArray example = mx.array(new long[] {1, 1, 1, 1, 1, 1}, Shape.of(2, 3));
    model =
        mx.trace(
            Map.of("input_ids", example, "attention_mask", mx.np().copy(example)),
            weights,
            (scope, all) ->
                List.of(
                    new Bert(scope, config, all)
                        .embed(named(all, "input_ids"), named(all, "attention_mask"))));
    // The model was trained on no more tokens than this, so the rest of a sentence is left out.
    String longest =
        JsonParser.parseString(Files.readString(folder.resolve("sentence_bert_config.json")))
            .getAsJsonObject()
            .get("max_seq_length")
            .getAsString();
    tokenizer =
        HuggingFaceTokenizer.newInstance(
            folder.resolve("tokenizer.json"),
            Map.of("maxLength", longest, "truncation", "true", "padding", "true"));
  }

  private static NDArray named(Map<String, NDArray> arrays, String name) {
    return requireNonNull(arrays.get(name));
  }

  List<float[]> embed(List<String> sentences) {
    List<float[]> vectors = new ArrayList<>();
    for (int start = 0; start < sentences.size(); start += BATCH) {
      try (MX mx = MX.open()) {
        List<String> batch = sentences.subList(start, Math.min(start + BATCH, sentences.size()));
        float[] all = model.predict(mx, tokens(mx, batch)).get(0).toFloatArray();
        int width = all.length / batch.size();
        for (int row = 0; row < batch.size(); row++) {
          vectors.add(Arrays.copyOfRange(all, row * width, (row + 1) * width));
        }
      }
    }
    return vectors;
  }

  /** The model's inputs, padded to the longest sentence. */
  Map<String, NDArray> tokens(MX mx, List<String> sentences) {
    List<Encoding> rows = List.of(tokenizer.batchEncode(sentences));
    return Map.of(
        "input_ids",
        matrix(mx, rows, Encoding::getIds),
        "attention_mask",
        matrix(mx, rows, Encoding::getAttentionMask));
  }

  private static NDArray matrix(MX mx, List<Encoding> rows, Function<Encoding, long[]> field) {
    long[] all = rows.stream().map(field).flatMapToLong(Arrays::stream).toArray();
    return mx.array(all, Shape.of(rows.size(), all.length / rows.size()));
  }

  void exportOnnx(Path file) throws IOException {
    String type = "int64[batch, length]";
    Onnx.export(model, Map.of("input_ids", type, "attention_mask", type), file);
  }

  @Override
  public void close() {
    tokenizer.close();
    model.close();
  }
}
