package dev.typedmx.api.model;

import static com.google.common.truth.Truth.assertThat;

import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.MX;
import dev.typedmx.api.Model;
import dev.typedmx.api.TestedLine;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A node means on either line what it meant in the version and the shape mode that wrote it. */
final class OtherVersionsTest extends ModelFixture {
  private static String asNewest(String json) {
    return json.replace("10500]", "20000],\"is_np_shape\":[\"int\",1]");
  }

  private NDArray ramp(long... extents) {
    float[] values = new float[(int) Shape.of(extents).size()];
    for (int i = 0; i < values.length; i++) {
      values[i] = i + 1;
    }
    return mx.array(values, Shape.of(extents));
  }

  @ParameterizedTest
  @CsvSource({"false, constant_value", "true, constant_values"})
  void padTakesEitherNameOfItsValue(boolean newest, String key) throws IOException {
    String json =
        new Symbol().op("_npi_pad", "p", "data", "pad_width", "((1,0),(0,0))", key, "7").json("p");

    assertNear(predict(load(newest ? asNewest(json) : json, Map.of()), row(1, 2)), 7, 7, 1, 2);
  }

  @Test
  void anOldConcatenateJoinsRowsByDefault() throws IOException {
    String json = new Symbol().op("_npi_concatenate", "c", "data data", "num_args", "2").json("c");

    assertThat(load(json, Map.of()).predict(mx, Map.of("data", row(1, 2, 3))).get(0).shape())
        .isEqualTo(Shape.of(2, 3));
  }

  @Test
  void theDeterminantOfOneMatrixHasAnAxisOnlyUnderTheClassicShapes() throws IOException {
    String json = new Symbol().op("_linalg_det", "det", "data").json("det");
    Model classic = load(json, Map.of());
    NDArray matrix = ramp(2, 2);

    assertNear(predict(classic, matrix), -2);
    assertThat(classic.predict(mx, Map.of("data", matrix)).get(0).shape()).isEqualTo(Shape.of(1));
    assertThat(classic.predict(mx, Map.of("data", noise(2, 1, 3, 2, 2))).get(0).shape())
        .isEqualTo(Shape.of(2, 1, 3));
    assertThat(load(asNewest(json), Map.of()).predict(mx, Map.of("data", matrix)).get(0).shape())
        .isEqualTo(Shape.of());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {"(0,6) | False | () | 4", "(9,0) | True | () | 2", "(0,0) | False | (3,-1) | 3"})
  void reshapeTakesATargetShape(String target, String keeps, String shape, long rows)
      throws IOException {
    String[] attributes = {"target_shape", target, "keep_highest", keeps, "shape", shape};
    Model model = load(new Symbol().op("Reshape", "r", "data", attributes).json("r"), Map.of());

    assertThat(model.predict(mx, Map.of("data", ramp(2, 3, 4))).get(0).shape())
        .isEqualTo(Shape.of(rows, 24 / rows));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void groupNormGivesItsMomentsWithEitherKindOfScale(boolean newest) throws IOException {
    String[] attributes = {"num_groups", "2", "eps", "1e-9", "output_mean_var", "True"};
    String json = new Symbol().op("GroupNorm", "n", "data g b", attributes).json("n n:1 n:2");
    Model model =
        newest
            ? load(asNewest(json), Map.of("g", vector(2, 4, 3, 5), "b", vector(10, 11, 20, 21)))
            : load(json, Map.of("g", vector(2, 3), "b", vector(10, 20)));
    NDArray x = mx.array(new float[] {1, 3, 9, 5}, Shape.of(1, 4, 1));
    List<NDArray> outputs = model.predict(mx, Map.of("data", x));

    assertNear(outputs.get(0).toFloatArray(), 8, newest ? 15 : 12, 23, newest ? 16 : 17);
    assertNear(outputs.get(1).toFloatArray(), 2, 7);
    assertNear(outputs.get(2).toFloatArray(), 1, 2);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "_random_uniform | shape (0,3) low 2 high 2.0000002 | 3",
        "_random_normal | loc 2 scale 1e-12 | 3",
        "_ones | shape () | 2",
        "_zeros | shape (0,0) | 1"
      })
  void theExtentsOfANewArrayAreInferred(String op, String attributes, float least)
      throws IOException {
    Symbol net =
        new Symbol().op(op, "new", "", attributes.split(" ", -1)).op("_plus", "sum", "data new");
    Model model = load(net.json("sum"), Map.of());

    for (int i = 0; i < WARM; i++) {
      assertNear(predict(model, ramp(1, 3)), least, least + 1, least + 2);
    }
    assertNear(
        model.forward(mx, Map.of("data", ramp(2, 3))).get(0).toFloatArray(),
        mx.np().add(ramp(2, 3), least - 1).toFloatArray());
  }

  @Test
  void theLengthOfARangeIsInferred() throws IOException {
    Symbol net =
        new Symbol()
            .op("_arange", "range", "", "start", "1", "step", "-0.1", "infer_range", "True")
            .op("_plus", "sum", "data range");
    Model model = load(net.json("sum"), Map.of());

    assertNear(predict(model, ramp(2)), 2, 2.9f);
    assertNear(model.forward(mx, Map.of("data", ramp(3))).get(0).toFloatArray(), 2, 2.9f, 3.8f);
  }

  @Test
  void anOperatorWhoseFormulaChangedRunsOnItsOwnLineAlone() throws IOException {
    String old = new Symbol().op("rmsprop_update", "step", "data data n", "lr", "1").json("step");
    Map<String, NDArray> state = Map.of("n", vector(1));

    assertNear(predict(load(TestedLine.IS_NEWEST ? asNewest(old) : old, state), vector(1)), 0);
    assertFails(
        IOException.class,
        () -> load(TestedLine.IS_NEWEST ? old : asNewest(old), state),
        "\"step\" (rmsprop_update) has another formula");
  }

  @Test
  void quantizedAttentionIsRefused() {
    Symbol net =
        new Symbol()
            .op(
                "_sg_onednn_selfatt_valatt",
                "mix",
                "a b c d e f",
                "heads",
                "2",
                "quantized",
                "True");

    assertFails(IOException.class, () -> load(net.json("mix"), Map.of()), "\"mix\"", "quantized");
  }

  @ParameterizedTest
  @ValueSource(strings = {"_sg_mkldnn_fully_connected", "_sg_onednn_fully_connected", "_CachedOp"})
  void whatEitherPythonFusedRunsAndHasAGradient(String op) throws IOException {
    String inside =
        new Symbol()
            .op("FullyConnected", "fc", "x w", "num_hidden", "2", "no_bias", "True")
            .op("Activation", "relu", "fc", "act_type", "relu")
            .json("relu");
    Symbol net = new Symbol().op(op, "fused", "data weight").subgraphs(inside);
    NDArray weight = mx.array(new float[] {1, 2, -1, -2}, Shape.of(2, 2));
    Model model = load(net.json("fused"), Map.of("weight", weight));
    NDArray x = row(3, 4);

    assertThat(model.outputNames()).containsExactly("fused_output");
    assertNear(predict(model, x), 11, 0);
    x.attachGrad();
    try (MX recording = mx.recording()) {
      model.forward(recording, Map.of("data", x)).get(0).backward();
    }
    assertNear(x.grad().toFloatArray(), 1, 2);
    assertFails(
        IOException.class,
        () -> load(net.json("fused:1"), Map.of("weight", weight)),
        "output 1 of node \"fused\"");
  }
}
