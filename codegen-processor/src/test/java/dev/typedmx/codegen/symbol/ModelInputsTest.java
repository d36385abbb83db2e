package dev.typedmx.codegen.symbol;

import static com.google.common.truth.Truth.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class ModelInputsTest {
  private static final Map<String, String> GLUON = Map.of("__lr_mult__", "1.0");

  @TempDir Path folder;
  private Export net;

  @BeforeEach
  void start() {
    net = new Export(folder);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "fc1_weight",
        "weight",
        "0.bias",
        "bn_gamma",
        "bn_beta",
        "bn_moving_mean",
        "bn.running_var",
        "lstm_parameters",
        "embed_weight2",
        "conv_weight_quantize_min"
      })
  void weightIsKnownByItsName(String name) throws IOException {
    assertThat(net.sumOf("image", name).inputVariables()).containsExactly("image");
  }

  @ParameterizedTest
  @ValueSource(strings = {"mask", "lstm_state", "bodyweight", "weight_class", "class_label"})
  void otherVariableIsAnInput(String name) throws IOException {
    assertThat(net.sumOf("x", name).inputVariables()).containsExactly("x", name).inOrder();
  }

  @Test
  void gluonWeightIsKnownByItsAttributes() throws IOException {
    int uuid = net.variable("5e4b2661_cfac_4775_8e15_6947a3a2d7e3_rnn_param", GLUON);
    int anchors = net.variable("anchor_0", Map.of("__init__", "Constant"));
    int image = net.variable("image", Map.of("__shape__", "(0, 3)", "__dtype__", "0"));
    net.head(net.node("add_n", "sum", uuid, anchors, image), 0);

    assertThat(net.inputVariables()).containsExactly("image");
  }

  @Test
  void dataWithLearningRateIsStillAnInput() throws IOException {
    net.head(net.node("relu", "relu", net.variable("data", GLUON)), 0);

    assertThat(net.inputVariables()).containsExactly("data");
  }

  @Test
  void labelIsNoInputEvenBehindOtherNodes() throws IOException {
    int data = net.variable("data");
    int flat = net.node("Reshape", "flat", net.variable("target"));
    net.head(net.node("SoftmaxOutput", "softmax", data, flat), 0);

    assertThat(net.inputVariables()).containsExactly("data");
  }

  @Test
  void secondInputOfAnOperatorThatOnlySoundsLikeALossIsAnInput() throws IOException {
    net.head(net.node("GatedOutput", "gated", net.variable("x"), net.variable("gate")), 0);

    assertThat(net.inputVariables()).containsExactly("x", "gate").inOrder();
  }

  @Test
  void labelThatIsAlsoReadIsAnInput() throws IOException {
    int label = net.variable("label");
    int sum = net.node("add_n", "sum", net.variable("data"), label);
    net.head(net.node("LinearRegressionOutput", "loss", sum, label), 0);

    assertThat(net.inputVariables()).containsExactly("label", "data");
  }

  @Test
  void unusedAndRepeatedVariablesAddNoParameter() throws IOException {
    net.variable("unused");

    assertThat(net.sumOf("x", "x").inputVariables()).containsExactly("x");
  }

  @Test
  void gluonInputsAreInTheOrderOfTheCall() throws IOException {
    assertThat(net.sumOf("data2", "data10", "data0", "data1").inputVariables())
        .containsExactly("data0", "data1", "data2", "data10")
        .inOrder();
  }

  @Test
  void oldReleasesHaveOtherKeysAndShorterEntries() throws IOException {
    Files.writeString(
        folder.resolve("old.json"),
        """
        {"nodes": [
          {"op": "null", "param": {}, "name": "x", "inputs": [], "backward_source_id": -1},
          {"op": "null", "name": "w", "attr": {"__wd_mult__": "1.0"}, "inputs": []},
          {"op": "dot", "param": {"transpose_b": "True"}, "name": "y", "inputs": [[0, 0], [1, 0]]}],
         "arg_nodes": [0, 1], "heads": [[2, 0]]}
        """);

    assertThat(Export.inputsOf(folder.resolve("old.json"))).containsExactly("x");
  }

  @Test
  void longChainNeedsNoDeepStack() throws IOException {
    int last = net.variable("data");
    for (int i = 0; i < 20_000; i++) {
      last = net.node("relu", "relu" + i, last);
    }

    assertThat(net.head(last, 0).inputVariables()).containsExactly("data");
  }

  @Test
  void annotationChoosesOrdersAndNamesTheInputs() throws IOException {
    net.sumOf("w1", "data0", "sample_weight", "a=b").inputs("sample_weight", "ids = data0", "a=b");

    assertThat(net.inputVariables()).containsExactly("sample_weight", "data0", "a=b").inOrder();
    assertThat(net.parameterNames()).containsExactly("sampleWeight", "ids", "aB").inOrder();
  }

  @Test
  void wrongEntriesAreAllReported() throws IOException {
    List<String> errors = net.sumOf("data0", "mask").inputs("dta0", "mask", "m = mask").errors();

    assertThat(errors)
        .containsExactly(
            "[typedmx:no-match] @GenerateModel, inputs: \"dta0\" matches no variable that"
                + " inference reads in net-symbol.json. Fix: write \"data0\", or remove it.",
            "[typedmx:repeated] @GenerateModel, inputs: \"mask\" appears twice. Fix: remove one.");
  }

  @Test
  void graphOfWeightsAloneAsksForTheInputs() throws IOException {
    assertThat(net.sumOf("weight", "bias").errors().toString())
        .contains("inputs = {...} in @GenerateModel; the first variables are [weight, bias]");
  }

  @Test
  void moreInputsThanMethodTakesAreRefused() throws IOException {
    net.sumOf(IntStream.range(0, 251).mapToObj(i -> "x" + i).toArray(String[]::new));

    assertThat(net.errors().toString()).contains("251 inputs, over the limit of 250");
  }
}
