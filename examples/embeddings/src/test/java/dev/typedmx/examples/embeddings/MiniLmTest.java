package dev.typedmx.examples.embeddings;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.nio.charset.StandardCharsets.UTF_8;

import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtSession;
import com.google.gson.Gson;
import dev.typedmx.NDArray;
import dev.typedmx.api.MX;
import java.io.InputStream;
import java.nio.LongBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Downloads all-MiniLM-L6-v2, and holds it to what sentence-transformers gives. */
final class MiniLmTest {
  private static final String DOWNLOAD =
      """
      from huggingface_hub import snapshot_download
      files = ["config.json", "sentence_bert_config.json", "tokenizer.json", "model.safetensors"]
      print(snapshot_download("sentence-transformers/all-MiniLM-L6-v2", allow_patterns=files))
      """;

  private static final MX mx = MX.open();
  private static Embedder embedder;
  private static List<Reference> references;

  record Reference(String text, int times, List<Float> vector) {}

  @BeforeAll
  static void load() throws Exception {
    Process python =
        new ProcessBuilder(System.getProperty("typedmx.python", "python3"), "-c", DOWNLOAD)
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    String folder = new String(python.getInputStream().readAllBytes(), UTF_8).strip();
    assertWithMessage("the download's status").that(python.waitFor()).isEqualTo(0);
    embedder = new Embedder(mx, Path.of(folder));
    try (InputStream in = MiniLmTest.class.getResourceAsStream("/reference.json")) {
      references =
          List.of(new Gson().fromJson(new String(in.readAllBytes(), UTF_8), Reference[].class));
    }
  }

  @AfterAll
  static void close() {
    embedder.close();
    mx.close();
  }

  private static List<List<Reference>> aloneAndPaddedTogether() {
    return Stream.concat(references.stream().map(List::of), Stream.of(references)).toList();
  }

  private static List<String> sentences(List<Reference> batch) {
    return batch.stream().map(each -> each.text().repeat(each.times())).toList();
  }

  private static void assertMatch(List<Reference> batch, List<float[]> vectors) {
    assertThat(vectors).hasSize(batch.size());
    for (int i = 0; i < batch.size(); i++) {
      assertThat(vectors.get(i))
          .usingTolerance(1e-4)
          .containsExactlyElementsIn(batch.get(i).vector())
          .inOrder();
    }
  }

  @Test
  void oneTraceMatchesTheReferenceAtEveryLength() {
    aloneAndPaddedTogether().forEach(batch -> assertMatch(batch, embedder.embed(sentences(batch))));
  }

  @Test
  void soDoesItsOnnxExport(@TempDir Path folder) throws Exception {
    embedder.exportOnnx(folder.resolve("minilm.onnx"));
    OrtEnvironment runtime = OrtEnvironment.getEnvironment();
    runtime.setTelemetry(false);

    try (OrtSession session = runtime.createSession(folder.resolve("minilm.onnx").toString())) {
      for (List<Reference> batch : aloneAndPaddedTogether()) {
        Map<String, NDArray> inputs = embedder.tokens(mx, sentences(batch));
        try (OnnxTensor ids = tensor(runtime, inputs.get("input_ids"));
            OnnxTensor mask = tensor(runtime, inputs.get("attention_mask"));
            OrtSession.Result result =
                session.run(Map.of("input_ids", ids, "attention_mask", mask))) {
          assertMatch(batch, List.of((float[][]) result.get(0).getValue()));
        }
      }
    }
  }

  private static OnnxTensor tensor(OrtEnvironment runtime, NDArray array) throws Exception {
    return OnnxTensor.createTensor(
        runtime, LongBuffer.wrap(array.toLongArray()), array.shape().toArray());
  }

  @Test
  void sentencesAreRankedByMeaning() {
    List<String> sentences =
        List.of("The market fell.", "Someone strums a six-string.", "A band is on stage.");

    assertThat(Rank.rank(embedder, "A man is playing a guitar.", sentences).get(2).sentence())
        .isEqualTo("The market fell.");
  }
}
