package dev.typedmx.api.model;

import static com.google.common.truth.Truth.assertThat;

import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.Model;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** An earlier node makes the array that a guard refuses. {@code BadRequestsTest} has the rest. */
final class GuardsInGraphsTest extends ModelFixture {
  private static Symbol shifted() {
    return new Symbol().op("_plus_scalar", "shifted", "data", "scalar", "1");
  }

  private void assertGuarded(
      Model model, NDArray good, float[] answer, NDArray bad, String... words) {
    for (int i = 0; i < WARM; i++) {
      assertNear(predict(model, good), answer);
      assertFails(IllegalArgumentException.class, () -> predict(model, bad), words);
    }
    assertFails(
        IllegalArgumentException.class, () -> model.forward(mx, Map.of("data", bad)), words);
    assertNear(model.forward(mx, Map.of("data", good)).get(0).toFloatArray(), answer);
  }

  private Model sequences(String operator) throws IOException {
    Symbol net = shifted().op(operator, "y", "steps shifted", "use_sequence_length", "True");
    NDArray steps = mx.array(new float[] {1, 2, 3, 4, 5, 6}, Shape.of(3, 2, 1));
    return load(net.json("y"), Map.of("steps", steps));
  }

  @Test
  void aLengthPastTheSteps() throws IOException {
    assertGuarded(
        sequences("SequenceReverse"),
        vector(0, 2),
        new float[] {1, 6, 3, 4, 5, 2},
        vector(0, 9e6f - 1),
        "node \"y\"",
        "sequence_length.values <= data.shape[0]",
        "holds 1 to 9000000");
    assertGuarded(
        sequences("SequenceLast"), vector(0, 2), new float[] {1, 6}, vector(0, 3), "holds 1 to 4");
  }

  @Test
  void anIdPastTheTableInASubgraph() throws IOException {
    Symbol body =
        shifted().op("Embedding", "words", "shifted w", "input_dim", "3", "output_dim", "1");
    Symbol net = new Symbol().op("_CachedOp", "part", "data w").subgraphs(body.json("words"));
    Model model =
        load(net.json("part"), Map.of("w", mx.array(new float[] {4, 5, 6}, Shape.of(3, 1))));

    assertGuarded(
        model, vector(1), new float[] {6}, vector(98), "node \"words\"", "< input_dim", "holds 99");
  }

  @Test
  void aReshapeThatWouldDropElements() throws IOException {
    Model model =
        load(shifted().op("Reshape", "y", "shifted", "shape", "(2,1)").json("y"), Map.of());

    assertGuarded(model, vector(1, 2), new float[] {2, 3}, vector(1, 2, 3), "float32[3]");
  }

  @Test
  void aConditionThatIsShorterThanItsChoices() throws IOException {
    Symbol net = shifted().op("where", "y", "shifted yes no");
    Model model = load(net.json("y"), Map.of("yes", row(1, 2, 3), "no", row(4, 5, 6)));

    assertGuarded(model, row(0, -1, 0), new float[] {1, 5, 3}, row(0, 0), "float32[1, 2]");
  }

  @Test
  void anEmptyArrayThatOnlyTheValuesMake() throws IOException {
    Symbol net =
        shifted()
            .op("_contrib_boolean_mask", "kept", "shifted shifted")
            .op("negative", "minus", "kept")
            .op("take", "y", "minus first");
    Model model = load(net.json("y"), Map.of("first", vector(0)));

    assertGuarded(
        model, vector(-1, 2), new float[] {-3}, vector(-1, -1), "node \"y\"", "a.shape[axis] > 0");
  }

  @Test
  void aRegionOfAnImageThatIsNotThere() throws IOException {
    Symbol net =
        shifted()
            .op("ROIPooling", "y", "image shifted", "pooled_size", "(1,1)", "spatial_scale", "1");
    Model model =
        load(net.json("y"), Map.of("image", mx.array(new float[] {7}, Shape.of(1, 1, 1, 1))));

    assertGuarded(
        model, row(-1, -1, -1, -1, -1), new float[] {7}, row(0, -1, -1, -1, -1), "holds 1");
  }

  @Test
  void aRegionThatIsPaddingGivesZerosAndLeavesTheOthers() throws IOException {
    String[] options = {"pooled_size", "(1,2)", "spatial_scale", "0.5", "aligned", "True"};
    Symbol net = new Symbol().op("_contrib_ROIAlign", "y", "image data", options);
    Model model = load(net.json("y"), Map.of("image", mx.np().ones(Shape.of(1, 1, 4, 4))));
    NDArray regions = mx.array(new float[] {0, 2, 2, 6, 6, -1, -1, -1, -1, -1}, Shape.of(2, 5));

    assertNear(predict(model, regions), 1, 1, 0, 0);
  }

  @Test
  void aTotalInFloat16KeepsItsInfinityAndAMeanDoesNotOverflow() throws IOException {
    float inf = Float.POSITIVE_INFINITY;
    Symbol net =
        new Symbol()
            .op("Cast", "half", "data", "dtype", "float16")
            .op("sum", "total", "half", "axis", "1")
            .op("_npi_mean", "average", "half", "axis", "(1,)");
    Model model = load(net.json("total average"), Map.of());
    NDArray rows = mx.array(new float[][] {{inf, 1, 2}, {1, inf, 2}, {40000, 40000, 40000}});

    for (int i = 0; i < WARM; i++) {
      List<NDArray> outputs = model.predict(mx, Map.of("data", rows));
      assertThat(outputs.get(0).toFloatArray()).isEqualTo(new float[] {inf, inf, inf});
      assertThat(outputs.get(1).toFloatArray()).isEqualTo(new float[] {inf, inf, 40000});
    }
  }

  @Test
  void aNanLeavesTheOtherValuesInOrder() throws IOException {
    Symbol net =
        shifted()
            .op("sort", "sorted", "shifted")
            .op("argsort", "places", "shifted")
            .op("topk", "least", "shifted", "k", "2", "is_ascend", "True", "ret_typ", "both");
    Model model = load(net.json("sorted places least:0 least:1"), Map.of());
    for (int i = 0; i < WARM; i++) {
      assertNear(predict(model, row(4, 9, 2, 3, 0)), 1, 3, 4, 5, 10);
    }

    assertThat(
            model.predict(mx, Map.of("data", row(4, Float.NaN, 2, 3, 0))).stream()
                .map(output -> Arrays.toString(output.toFloatArray())))
        .containsExactly(
            "[1.0, 3.0, 4.0, 5.0, NaN]", "[4.0, 2.0, 3.0, 0.0, 1.0]", "[1.0, 3.0]", "[4.0, 2.0]")
        .inOrder();
  }

  @Test
  void aPositiveSampleWithoutAMatch() throws IOException {
    Symbol net = shifted().op("_contrib_box_encode", "y", "samples shifted box box means stds");
    Map<String, NDArray> arrays =
        Map.of(
            "samples", row(1),
            "box", mx.array(new float[] {0, 0, 1, 1}, Shape.of(1, 1, 4)),
            "means", vector(0, 0, 0, 0),
            "stds", vector(1, 1, 1, 1));

    assertGuarded(
        load(net.json("y"), arrays), row(-1), new float[4], row(-2), "a match for each positive");
  }
}
