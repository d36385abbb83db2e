package dev.typedmx.api.model;

import static com.google.common.truth.Truth.assertThat;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.MX;
import dev.typedmx.api.Model;
import dev.typedmx.api.Signature;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What a model tells of itself: its signature, summary and profile, and errors in those terms. */
final class SignatureTest extends ModelFixture {
  private static void assertTypes(Model model, String... expected) {
    Signature signature = model.signature();
    assertThat(
            Stream.of(signature.inputs(), signature.outputs())
                .flatMap(types -> types.entrySet().stream())
                .map(type -> type.getKey() + ": " + type.getValue()))
        .containsExactlyElementsIn(List.of(expected))
        .inOrder();
  }

  private Model flatteningNet(int features) throws IOException {
    Symbol net =
        new Symbol()
            .op(
                "Convolution",
                "conv",
                "data w b",
                "kernel",
                "(3,3)",
                "num_filter",
                "4",
                "num_group",
                "2")
            .op("Flatten", "flat", "conv")
            .op("FullyConnected", "fc", "flat v c", "num_hidden", "5");
    return load(
        net.json("fc"),
        Map.of("w", noise(4, 3, 3, 3), "b", noise(4), "v", noise(5, features), "c", noise(5)));
  }

  @Test
  void aConvolutionFixesTheChannelsAndLeavesTheSides() throws IOException {
    Model model = convnet();

    assertThat(model.signature().toString())
        .isEqualTo(
            "Inputs:\n  data: float32[batch, 2, ?, ?]\nOutputs:\n  fc_output: float32[batch, 3]");
    assertTypes(
        model.upTo("relu1"),
        "data: float32[batch, 2, ?, ?]",
        "relu1_output: float32[batch, 16, ?, ?]");
  }

  @Test
  void sidesThatADenseLayerHoldsOnlyToAProductStayOpen() throws IOException {
    Model square = flatteningNet(4 * 36);

    assertTypes(square, "data: float32[batch, 6, ?, ?]", "fc_output: float32[batch, 5]");
    assertThat(predict(square, noise(1, 6, 6, 11))).hasLength(5);
    assertFails(
        IllegalArgumentException.class,
        () -> predict(square, noise(1, 6, 9, 9)),
        "cannot take (data: float32[1, 6, 9, 9])",
        "for example, (data: float32[1, 6, 8, 8])",
        "\"fc\"");
    assertTypes(
        flatteningNet(4 * 30 * 98),
        "data: float32[batch, 6, ?, ?]",
        "fc_output: float32[batch, 5]");
  }

  @Test
  void aTypeRefusesNothingThatTheGraphAnswers() throws IOException {
    Symbol net = new Symbol().op("FullyConnected", "fc", "data w b", "num_hidden", "2");
    Model model = load(net.json("fc"), Map.of("w", noise(2, 12), "b", noise(2)));
    NDArray x = noise(3, 12);

    assertTypes(model, "data: float32[batch, 12]", "fc_output: float32[batch, 2]");
    assertNear(predict(model, mx.np().reshape(x, Shape.of(3, 1, 3, 4))), predict(model, x));
  }

  @Test
  void ranksAndDtypesThatAreFreeAreShownSo() throws IOException {
    Symbol dense =
        new Symbol().op("FullyConnected", "fc", "data w b", "num_hidden", "2", "flatten", "False");
    Map<String, NDArray> weights =
        Map.of(
            "w", mx.np().cast(noise(2, 12), DType.FLOAT64),
            "b", mx.np().cast(noise(2), DType.FLOAT64));

    assertTypes(
        load(dense.json("fc"), weights), "data: float64[..., 12]", "fc_output: float64[..., 2]");
    assertTypes(
        load(new Symbol().op("negative", "y", "data").json("y y"), Map.of()),
        "data: [...]",
        "y_output: [...]",
        "y_output#1: [...]");
  }

  @Test
  void axesThatMustAgreeShareAName() throws IOException {
    Symbol net =
        new Symbol()
            .op("Embedding", "words", "ids w", "input_dim", "9", "output_dim", "4")
            .op("Embedding", "kinds", "types v", "input_dim", "2", "output_dim", "4")
            .op("elemwise_add", "sum", "words kinds")
            .op("transpose", "steps", "sum", "axes", "(1,0,2)")
            .op("SequenceMask", "y", "steps lengths", "use_sequence_length", "True");
    Model model = load(net.json("y"), Map.of("w", noise(9, 4), "v", noise(2, 4)));

    assertThat(model.signature().inputs().get("ids").toString()).isEqualTo("[batch, n]");
    assertThat(model.signature().inputs().get("types").toString()).isEqualTo("[batch, n]");
    assertThat(model.signature().inputs().get("lengths").toString()).endsWith("[batch]");
    assertThat(model.signature().outputs().get("y_output").toString())
        .isEqualTo("float32[n, batch, 4]");
    assertFails(
        IllegalArgumentException.class,
        () ->
            model.predict(
                mx, Map.of("ids", row(1, 2), "types", row(0, 0, 0), "lengths", vector(1))),
        "types must be [batch, n] with batch = 1 and n = 2, but is float32[1, 3]");
  }

  @Test
  void aRecurrentLayerHasItsBatchSecond() throws IOException {
    String[] lstm = {"mode", "lstm", "state_size", "3", "num_layers", "1"};
    Map<String, NDArray> weights = Map.of("w", noise(4 * 3 * (5 + 3 + 2)));
    Symbol zeroed =
        new Symbol()
            .op("_zeros", "zero", "", "shape", "(1,0,3)")
            .op("RNN", "rnn", "data w zero zero", lstm);

    assertTypes(
        load(new Symbol().op("RNN", "rnn", "data w h c", lstm).json("rnn"), weights),
        "data: float32[?, batch, 5]",
        "h: float32[1, batch, 3]",
        "c: float32[1, batch, 3]",
        "rnn_output: float32[?, batch, 3]");
    assertTypes(
        load(zeroed.json("rnn"), weights),
        "data: float32[?, batch, 5]",
        "rnn_output: float32[?, batch, 3]");
  }

  @Test
  void aLoopIsSeenThrough() throws IOException {
    String body =
        new Symbol()
            .op("FullyConnected", "fc", "item w", "num_hidden", "2", "no_bias", "True")
            .json("fc");
    String[] wiring = {
      "num_args", "3", "num_outputs", "1", "num_out_data", "1",
      "in_data_locs", "[0]", "in_state_locs", "[]", "remain_locs", "[1]"
    };
    Symbol net =
        new Symbol()
            .op("SwapAxis", "steps", "data", "dim1", "0", "dim2", "1")
            .op("_foreach", "loop", "steps w", wiring)
            .subgraphs(body);

    assertTypes(
        load(net.json("loop"), Map.of("w", noise(2, 6))),
        "data: float32[batch, ?, 6]",
        "loop_output: float32[?, batch, 2]");
  }

  @Test
  void aChannelsLastNetIsShownSo() throws IOException {
    Symbol net =
        new Symbol()
            .op("broadcast_sub", "centred", "data mean")
            .op("transpose", "planes", "centred", "axes", "(0,3,1,2)")
            .op("Convolution", "conv", "planes w b", "kernel", "(3,3)", "num_filter", "4");
    Model model =
        load(
            net.json("conv"),
            Map.of("mean", noise(1, 1, 1, 3), "w", noise(4, 3, 3, 3), "b", noise(4)));

    assertTypes(model, "data: float32[batch, ?, ?, 3]", "conv_output: float32[batch, 4, ?, ?]");
  }

  @Test
  void anOutputWhoseSizeDependsOnValuesIsUnknown() throws IOException {
    Symbol net =
        new Symbol()
            .op("FullyConnected", "fc", "data w b", "num_hidden", "1")
            .op("Reshape", "mask", "fc", "shape", "(-1,)")
            .op("_contrib_boolean_mask", "kept", "data mask");

    assertTypes(
        load(net.json("kept"), Map.of("w", noise(1, 6), "b", noise(1))),
        "data: float32[batch, 6]",
        "kept_output: [...]");
  }

  @Test
  void theSummaryCountsEachParameterOnce() throws IOException {
    List<String> lines = convnet().summary().lines().map(l -> l.replaceAll("  +", " | ")).toList();

    assertThat(lines)
        .containsAtLeast(
            "Layer | Operator | Output | Parameters",
            "data | input | float32[batch, 2, ?, ?]",
            "conv2 | Convolution | float32[batch, 16, ?, ?] | 2,304",
            "bn2 | BatchNorm | float32[batch, 16, ?, ?] | 64",
            "fc | FullyConnected | float32[batch, 3] | 51",
            "Parameters: 2,771 (2,707 trainable, 64 in auxiliary states)")
        .inOrder();
  }

  @Test
  void theProfileTimesEachLayerAndOperatorAndChangesNothing() throws IOException {
    Model model = convnet();
    NDArray x = noise(2, 2, 6, 6);
    float[] before = predict(model, x);
    String profile;
    try (MX training = mx.training()) {
      long handles = MX.liveHandles();
      profile = model.profile(training, Map.of("data", x));
      assertThat(MX.liveHandles()).isAtMost(handles);
    }

    assertThat(profile).containsMatch("(?m)^conv2 +Convolution +\\d+\\.\\d{3} +[\\d.]+%$");
    assertThat(profile).containsMatch("(?m)^BatchNorm +2 +\\d+\\.\\d{3} +[\\d.]+%$");
    assertThat(profile).doesNotContain("Total: 0.000");
    assertNear(predict(model, x), before);
    assertFails(
        IllegalArgumentException.class,
        () -> model.profile(mx, Map.of("data", noise(1, 6, 6, 2))),
        "data must be float32[batch, 2, ?, ?], but is float32[1, 6, 6, 2]");
  }

  @Test
  void aWrongLayerNameGetsTheNearest() throws IOException {
    Model model = convnet();

    Map.of("rleu1", "relu1", "fc1", "fc", "pooling", "pool", "Conv_2_output", "conv2", "fx", "fc")
        .forEach(
            (wrong, meant) ->
                assertFails(
                    IllegalArgumentException.class,
                    () -> model.upTo(wrong),
                    "Did you mean \"" + meant + "\""));
  }
}
