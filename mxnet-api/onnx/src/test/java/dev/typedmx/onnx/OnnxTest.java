package dev.typedmx.onnx;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import ai.onnxruntime.TensorInfo;
import dev.typedmx.api.Model;
import dev.typedmx.api.model.Symbol;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** What the file declares, and what is refused. */
final class OnnxTest extends Fixture {
  private Model dense() throws IOException {
    return load(
        new Symbol().op("FullyConnected", "fc", "data w b", "num_hidden", "3"),
        "fc",
        Map.of("data", drawn(0, 1, 2, 4)));
  }

  private Model unweighted(Symbol symbol, String heads) throws IOException {
    return mx.loadModel(
        Files.writeString(folder.resolve("net.json"), symbol.json(heads)), Map.of());
  }

  /** The message. The file that was there stays, and no other is left. */
  private String refusal(Model model, String type) throws IOException {
    Path place = Files.createTempDirectory(folder, "out");
    Path file = Files.writeString(place.resolve("net.onnx"), "old");
    String message =
        assertThrows(
                IllegalArgumentException.class,
                () -> Onnx.export(model, Map.of("data", type), file))
            .getMessage();
    assertThat(Files.readString(file)).isEqualTo("old");
    assertThat(place.toFile().list()).hasLength(1);
    return message;
  }

  @Test
  void theFileHasTheModelsNamesAndTheFreeAxes() throws Exception {
    Onnx.export(dense(), Map.of("data", "float32[batch, 4]"), folder.resolve("net.onnx"));

    try (Session onnx = new Session(folder.resolve("net.onnx"))) {
      assertThat(onnx.session.getInputNames()).containsExactly("data");
      TensorInfo output = (TensorInfo) onnx.session.getOutputInfo().get("fc_output").getInfo();
      assertThat(output.getDimensionNames()[0]).isEqualTo("batch");
      assertThat(output.getShape()).isEqualTo(new long[] {-1, 3});
    }
  }

  @Test
  void anOutputMayBeAnInputOrBeGivenTwice() throws IOException {
    assertExports(
        unweighted(new Symbol().op("sin", "y", "data"), "y data y"),
        Map.of("data", "float32[2 * n]"),
        List.of(Map.of("data", drawn(0, 1, 6))));
  }

  @Test
  void everyNodeThatCannotBeTranslatedIsListed() throws IOException {
    Symbol net =
        new Symbol()
            .op("gammaln", "first", "data")
            .op("sin", "fine", "first")
            .op("Dropout", "second", "fine", "mode", "always")
            .op("cos", "third", "second", "novelty", "1")
            .op("Cast", "wide", "third", "dtype", "float64")
            .op("erf", "fourth", "wide");

    assertThat(refusal(unweighted(net, "fourth"), "float32[n]").lines().toList())
        .containsExactly(
            "Cannot export 4 nodes of the model to ONNX:",
            "  node \"first\" (gammaln): there is no translation for this operator",
            "  node \"second\" (Dropout): it drops values in inference too",
            "  node \"third\" (cos): there is no translation for its novelty",
            "  node \"fourth\" (erf): ONNX Runtime has no Erf for float64")
        .inOrder();
  }

  @Test
  void anAxisCannotBeFreeIfTheModelFixesItOrItsRankFollowsIt() throws IOException {
    assertThat(refusal(dense(), "float32[batch, width]"))
        .containsMatch("width .* cannot be free.* only 4");
    assertThat(
            refusal(
                unweighted(new Symbol().op("squeeze", "y", "data"), "y"), "float32[batch, 1, 3]"))
        .contains("how many axes");
  }

  @Test
  void typesMustBeWholeAndSuitTheModel() throws IOException {
    Model model = dense();
    Path file = folder.resolve("net.onnx");

    assertThat(refusal(model, "[batch, 4]")).contains("needs a dtype and every axis");
    assertThat(refusal(model, "float32[..., 4]")).contains("needs a dtype and every axis");
    assertThat(refusal(model, "float32[batch, 5]"))
        .containsMatch("cannot take .*float32\\[batch, 5].*\"fc\"");
    assertThat(
            assertThrows(
                IllegalArgumentException.class,
                () -> Onnx.export(model, Map.of("x", "int8[]"), file)))
        .hasMessageThat()
        .contains("inputs are [data]");
    assertThrows(
        IOException.class,
        () -> Onnx.export(model, Map.of("data", "float32[1, 4]"), file.resolve("beneath")));
    model.close();
    assertThrows(
        IllegalStateException.class,
        () -> Onnx.export(model, Map.of("data", "float32[1, 4]"), file));
  }

  @Test
  void twoDrawsDifferAndHaveTheirDistribution() throws Exception {
    Symbol net =
        new Symbol()
            .op("_random_normal_like", "a", "data", "loc", "5", "scale", "3")
            .op("_random_normal_like", "b", "data", "loc", "5", "scale", "3")
            .op("elemwise_add", "sum", "a b");
    Onnx.export(unweighted(net, "sum"), Map.of("data", "float32[n]"), folder.resolve("net.onnx"));

    try (Session onnx = new Session(folder.resolve("net.onnx"))) {
      double[] sums = onnx.run(mx, Map.of("data", drawn(0, 1, 100_000))).get(0).toDoubleArray();
      assertThat(Arrays.stream(sums).average().orElseThrow()).isWithin(0.2).of(10);
      assertThat(Arrays.stream(sums).map(x -> (x - 10) * (x - 10)).average().orElseThrow())
          .isWithin(1)
          .of(18);
    }
  }
}
