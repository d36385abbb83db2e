package dev.typedmx.api.model;

import static com.google.common.truth.Truth.assertThat;

import com.google.gson.JsonPrimitive;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.Model;
import dev.typedmx.api.TestedLine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

final class OldGraphsTest extends ModelFixture {
  @Test
  void theOldestFilesLeaveStatisticsOutAndMixHintsWithParameters() throws IOException {
    String json =
        """
        {"nodes": [
          {"op": "null", "param": {}, "name": "data", "inputs": [], "attr": {"lr_mult": "0.2"}},
          {"op": "null", "param": {}, "name": "bn_gamma", "inputs": [], "backward_source_id": -1},
          {"op": "null", "param": {}, "name": "bn_beta", "inputs": []},
          {"op": "BatchNorm", "param": {"eps": "1e-9"}, "name": "bn",
           "inputs": [[0, 0], [1, 0], [2, 0]], "attr": {"ctx_group": "a", "mood": "good"}},
          {"op": "argmax", "name": "best", "attr": {"axis": "-1", "data_lr_mult": "2"},
           "inputs": [[3, 0]]}
        ], "arg_nodes": [0, 1, 2], "heads": [[3, 0], [4, 0]]}
        """;
    Model model =
        load(
            json,
            Map.of(
                "arg:bn_gamma",
                vector(7),
                "arg:bn_beta",
                vector(1),
                "aux:bn_moving_mean",
                vector(2),
                "aux:bn_moving_var",
                vector(4)));

    assertNear(predict(model.upTo("bn"), mx.array(new float[] {4, 6}, Shape.of(2, 1))), 2, 3);
    assertNear(model.parameters().get("bn_gamma").toFloatArray(), 7);
    assertThat(model.outputNames()).containsExactly("bn_output", "best_output");
  }

  @ParameterizedTest
  @CsvSource({
    "SoftmaxOutput, multi_output, False, 2 3",
    "Softmax, multi_output, True, 2 4",
    "SoftmaxOutput, preserve_shape, True, 2 3",
    "LinearRegressionOutput, grad_scale, 1, 2 3 4",
    "LogisticRegressionOutput, grad_scale, 1, 2 3 4",
    "MAERegressionOutput, grad_scale, 1, 2 3 4",
    "SVMOutput, margin, 1, 2"
  })
  void aLossHeadGivesItsOutputWithoutALabel(String op, String key, String value, String label)
      throws IOException {
    Symbol net =
        new Symbol()
            .op("Cast", "cast", "label", "dtype", "float32")
            .op(op, "head", "data cast", key, value);
    Model model = load(net.json("head"), Map.of());
    NDArray x = op.equals("SVMOutput") ? noise(2, 3) : noise(2, 3, 4);
    NDArray zeros =
        mx.np()
            .zeros(Shape.of(Stream.of(label.split(" ", -1)).mapToLong(Long::parseLong).toArray()));
    Map<String, NDArray> labelled = Map.of("data", x, "label", zeros);

    assertThat(model.inputNames()).containsExactly("data");
    assertNear(predict(model, x), model.forward(mx, labelled).get(0).toFloatArray());
    assertThat(model.predict(mx, labelled).get(0).shape()).isEqualTo(x.shape());
  }

  @ParameterizedTest
  @ValueSource(strings = {"(0, 2)", "(0L, 2L)", "[-1,2]"})
  void zeroIsAnUnknownBatchSize(String shape) throws IOException {
    Symbol net =
        new Symbol()
            .variable("data", "__shape__", shape)
            .op("_zeros", "state", "", "shape", shape, "dtype", "float32")
            .op("elemwise_add", "sum", "data state");
    Model model = load(net.json("sum"), Map.of());

    for (int i = 0; i < WARM; i++) {
      NDArray x = noise(1 + i % 2, 2);
      assertNear(predict(model, x), x.toFloatArray());
    }
    assertFails(
        IllegalArgumentException.class, () -> predict(model, vector(1, 2)), "float32[batch, 2]");
  }

  @Test
  void droppedOperatorsHaveStandIns() throws IOException {
    Symbol net =
        new Symbol()
            .op(
                "Convolution_v1",
                "conv",
                "data w",
                "kernel",
                "(1,1)",
                "num_filter",
                "1",
                "no_bias",
                "True")
            .op("BatchNorm_v1", "bn", "conv one zero mean var", "eps", "1e-9")
            .op(
                "_contrib_SyncBatchNorm",
                "sync",
                "bn one zero mean var",
                "eps",
                "1e-9",
                "ndev",
                "4",
                "key",
                "k")
            .op("Pooling_v1", "max", "sync", "kernel", "(3,3)", "pad", "(1,1)", "pool_type", "max")
            .op("Pooling_v1", "avg", "sync", "kernel", "(3,3)", "pad", "(1,1)", "pool_type", "avg")
            .op("_np_sum", "sum", "sync");
    Model model =
        load(
            net.json("max avg sum"),
            Map.of(
                "w",
                mx.array(new float[] {-9}, Shape.of(1, 1, 1, 1)),
                "one",
                vector(1),
                "zero",
                vector(0),
                "mean",
                vector(0),
                "var",
                vector(1)));
    List<NDArray> outputs = model.predict(mx, Map.of("data", mx.np().ones(Shape.of(1, 1, 1, 1))));

    assertNear(
        mx.np().concatenate(outputs.stream().map(mx.np()::ravel).toList()).toFloatArray(),
        0,
        -1,
        -9);
  }

  @Test
  void aLoopsSubgraphIsUpgradedToo() throws IOException {
    Model model = load(loop("[2]"), Map.of("w", vector(2)));
    Map<String, NDArray> inputs =
        Map.of("data", mx.array(new float[] {1, 2, 3}, Shape.of(3, 1)), "state", vector(10));

    for (int i = 0; i < WARM; i++) {
      List<NDArray> outputs = model.predict(mx, inputs);
      assertNear(outputs.get(0).toFloatArray(), 12, 16, 22);
      assertNear(outputs.get(1).toFloatArray(), 22);
    }
    assertThat(model.outputNames()).containsExactly("loop_output0", "loop_output1");
    assertFails(IOException.class, () -> load(loop("[9]"), Map.of()), "\"loop\"", "one to one");
  }

  private static String loop(String statePlaces) {
    String body =
        new Symbol()
            .op("elemwise_mul", "scaled", "item w")
            .op("elemwise_add", "total", "scaled carried")
            .op("_np_copy", "next", "total")
            .json("total next");
    return new Symbol()
        .op(
            "_foreach",
            "loop",
            "data state w",
            "num_args",
            "4",
            "num_outputs",
            "2",
            "num_out_data",
            "1",
            "in_data_locs",
            "[0]",
            "remain_locs",
            "[1]",
            "in_state_locs",
            statePlaces)
        .subgraphs(body)
        .json("loop:0 loop:1");
  }

  @Tag("python")
  @Test
  void pythonsControlFlowAndFusedGraphsGiveItsResults() throws Exception {
    List<String> names = python("export_subgraphs.py", folder.toString()).lines().toList();
    NDArray x = mx.load(folder.resolve("data.npy")).get("arr_0");

    assertThat(names).hasSize(4);
    for (String name : names) {
      // The Python is 2.0's, whose fused operators have other names.
      if (name.equals("fused") && !TestedLine.IS_NEWEST) {
        continue;
      }
      Model model =
          mx.loadModel(
              folder.resolve(name + "-symbol.json"), folder.resolve(name + "-0000.params"));
      float[] expected = mx.load(folder.resolve(name + ".npy")).get("arr_0").toFloatArray();
      for (int i = 0; i < WARM; i++) {
        assertNear(predict(model, x), expected);
      }
    }
  }

  @Test
  void anOldGroupNormScalesEachGroup() throws IOException {
    String json =
        """
        {"nodes": [
          {"op": "null", "name": "data", "inputs": []},
          {"op": "null", "name": "g", "inputs": []},
          {"op": "null", "name": "b", "inputs": []},
          {"op": "GroupNorm", "name": "norm", "attrs": {"num_groups": "2", "eps": "1e-9"},
           "inputs": [[0, 0, 0], [1, 0, 0], [2, 0, 0]]}],
         "arg_nodes": [0, 1, 2], "heads": [[3, 0, 0]], "attrs": {"mxnet_version": ["int", 10901]}}
        """;
    Model model = load(json, Map.of("g", vector(2, 3), "b", vector(10, 20)));

    assertThat(model.outputNames()).containsExactly("norm_output");
    assertNear(
        predict(model, mx.array(new float[] {1, 3, 9, 5}, Shape.of(1, 4, 1))), 8, 12, 23, 17);
  }

  @ParameterizedTest
  @ValueSource(strings = {"a\u2028b\u2029", "\\u2028", "\\\u2028", "<$0>\t\r\n\"/'&=\u007f😀"})
  void anAwkwardNameReachesTheLibraryAndAnExport(String name) throws IOException {
    String json = new Symbol().op("negative", "n", "data").json("n");
    load(json.replace("\"data\"", new JsonPrimitive(name).toString()), Map.of())
        .export(folder.resolve("net"), 0);
    Model model = mx.loadModel(folder.resolve("net-symbol.json"), Map.of());

    assertNear(model.predict(mx, Map.of(name, vector(1))).get(0).toFloatArray(), -1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
  void aFileSavedOnWindowsLoads(String charset) throws IOException {
    String json =
        new Symbol().op("negative", "n", "data").json("n").replace("\"n\"", "\"\\u00e9\\\"\"");
    Path file =
        Files.write(folder.resolve("net.json"), ("\uFEFF" + json + "\r\n").getBytes(charset));
    Model model = mx.loadModel(file, Map.of());

    assertThat(model.outputNames()).containsExactly("é\"_output");
    assertNear(predict(model, vector(1)), -1);
  }

  @ParameterizedTest
  @CsvSource({
    "0, -7, 0, int64, -7",
    "0, 1, 0, bool, 1",
    "2, 0, 1.0E-30, float64, 1e-30",
    "2, 0, 0.1, float64, 0.1",
    "2, 0, nan, float32, NaN",
    "2, 0, -inf, float32, -Infinity"
  })
  void aConstantThatTheNewestLineWroteLoadsOnEither(
      String kind, String whole, String real, String dtype, double expected) throws IOException {
    String[] attributes = {
      "shape",
      "(1,)",
      "dtype",
      dtype,
      "value_type",
      kind,
      "int_value",
      whole,
      "uint_value",
      "0",
      "double_value",
      real
    };
    Symbol net = new Symbol().op("_npi_full", "c", "", attributes).op("_copy", "y", "data");

    assertThat(load(net.json("c y"), Map.of()).predict(mx, Map.of("data", vector(0))).get(0).item())
        .isEqualTo(expected);
  }
}
