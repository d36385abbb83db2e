package dev.typedmx.onnx;

import dev.typedmx.NDArray;
import dev.typedmx.api.Model;
import dev.typedmx.api.model.Symbol;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The layers of real networks, each exported once and run at several sizes. */
final class NetworksTest extends Fixture {
  private void assertOnImages(Symbol net, String heads) throws IOException {
    List<Map<String, NDArray>> images =
        Stream.of(new long[] {2, 3, 16, 16}, new long[] {1, 3, 23, 14}, new long[] {3, 3, 33, 21})
            .map(shape -> Map.of("data", drawn(-1, 1, shape)))
            .toList();
    assertExports(
        load(net, heads, images.get(0)),
        Map.of("data", "float32[batch, 3, height, width]"),
        images);
  }

  @Test
  void aClassifierWithItsLossHead() throws IOException {
    assertOnImages(
        new Symbol()
            .op(
                "Convolution",
                "conv",
                "data w b",
                "kernel",
                "(3,3)",
                "num_filter",
                "16",
                "stride",
                "(2,1)",
                "pad",
                "(1,2)",
                "dilate",
                "(1,2)")
            .op("BatchNorm", "norm", "conv gamma beta mean var")
            .op("LeakyReLU", "prelu", "norm slopes", "act_type", "prelu")
            .op(
                "Deconvolution",
                "up",
                "prelu w2",
                "kernel",
                "(3,3)",
                "num_filter",
                "8",
                "num_group",
                "2",
                "stride",
                "(2,2)",
                "adj",
                "(1,0)")
            .op("InstanceNorm", "own", "up own_gamma own_beta")
            .op("_contrib_AdaptiveAvgPooling2D", "pool", "own", "output_size", "(3,2)")
            .op("Dropout", "drop", "pool")
            .op("FullyConnected", "fc", "drop w3 b3", "num_hidden", "5")
            .op("SoftmaxOutput", "out", "fc out_label"),
        "out");
  }

  @ParameterizedTest
  @ValueSource(strings = {"max", "avg", "sum"})
  void poolingThatRoundsEitherWay(String type) throws IOException {
    Symbol net = new Symbol();
    List<String> heads = new ArrayList<>();
    for (String convention : List.of("valid", "full")) {
      for (String counts : List.of("True", "False")) {
        for (String pad : List.of("(0,0)", "(1,1)")) {
          heads.add("pool" + heads.size());
          net.op(
              "Pooling",
              heads.get(heads.size() - 1),
              "data",
              "pool_type",
              type,
              "kernel",
              "(3,4)",
              "stride",
              "(2,3)",
              "pad",
              pad,
              "pooling_convention",
              convention,
              "count_include_pad",
              counts);
        }
      }
    }
    assertOnImages(net, String.join(" ", heads));
  }

  @ParameterizedTest
  @CsvSource({
    "lstm,True,False",
    "lstm,False,True",
    "lstm,True,True",
    "gru,True,True",
    "gru,False,False",
    "rnn_tanh,True,False",
    "rnn_relu,False,False"
  })
  void recurrentLayersWhoseFirstStateFollowsTheBatch(String mode, boolean both, boolean lengths)
      throws IOException {
    boolean lstm = mode.equals("lstm");
    Symbol net =
        new Symbol()
            .op("_zeros", "start", "", "shape", "(" + (both ? 4 : 2) + ",0,6)")
            .op(
                "RNN",
                "rnn",
                "data all start" + (lstm ? " start" : "") + (lengths ? " lengths" : ""),
                "mode",
                mode,
                "state_size",
                "6",
                "num_layers",
                "2",
                "bidirectional",
                "" + both,
                "state_outputs",
                "True",
                "use_sequence_length",
                "" + lengths);
    Map<String, String> types =
        new HashMap<>(Map.of("data", "float32[time, batch, 4]", "lengths", "float32[batch]"));
    types.keySet().removeIf(name -> name.equals("lengths") && !lengths);
    List<Map<String, NDArray>> examples = new ArrayList<>();
    for (long[] shape : new long[][] {{5, 3, 4}, {1, 1, 4}, {40, 2, 4}}) {
      Map<String, NDArray> inputs =
          new HashMap<>(
              Map.of(
                  "data",
                  drawn(-1, 1, shape),
                  "lengths",
                  mx.nd().floor(drawn(1, shape[0] + 1.0, shape[1]))));
      inputs.keySet().retainAll(types.keySet());
      examples.add(inputs);
    }

    assertExports(
        load(net, "rnn rnn:1" + (lstm ? " rnn:2" : ""), examples.get(0)), types, examples);
  }

  @Test
  void anLstmWithAProjection() throws IOException {
    Symbol net =
        new Symbol()
            .op("_zeros", "state", "", "shape", "(4,0,3)")
            .op("_zeros", "cell", "", "shape", "(4,0,6)")
            .op(
                "RNN",
                "rnn",
                "data all state cell",
                "mode",
                "lstm",
                "state_size",
                "6",
                "projection_size",
                "3",
                "num_layers",
                "2",
                "bidirectional",
                "True",
                "state_outputs",
                "True");
    List<Map<String, NDArray>> examples =
        List.of(Map.of("data", drawn(-1, 1, 5, 2, 4)), Map.of("data", drawn(-1, 1, 1, 3, 4)));

    assertExports(
        load(net, "rnn rnn:1 rnn:2", examples.get(0)),
        Map.of("data", "float32[time, batch, 4]"),
        examples);
  }

  @Test
  void attentionOverInterleavedProjections() throws IOException {
    Symbol net =
        new Symbol()
            .op("FullyConnected", "qkv", "data w b", "num_hidden", "24", "flatten", "False")
            .op("_contrib_interleaved_matmul_selfatt_qk", "scores", "qkv", "heads", "2")
            .op("softmax", "shares", "scores")
            .op("_contrib_interleaved_matmul_selfatt_valatt", "mixed", "qkv shares", "heads", "2")
            .op("FullyConnected", "kv", "memory w2 b2", "num_hidden", "16", "flatten", "False")
            .op("_contrib_interleaved_matmul_encdec_qk", "cross", "mixed kv", "heads", "4")
            .op("_contrib_interleaved_matmul_encdec_valatt", "read", "kv cross", "heads", "4")
            .op("LayerNorm", "out", "read gamma beta");
    List<Map<String, NDArray>> examples =
        Stream.of(new int[] {5, 3, 2}, new int[] {1, 9, 1}, new int[] {70, 2, 3})
            .map(
                n ->
                    Map.of(
                        "data", drawn(-1, 1, n[0], n[2], 8), "memory", drawn(-1, 1, n[1], n[2], 8)))
            .toList();

    assertExports(
        load(net, "out", examples.get(0)),
        Map.of("data", "float32[?, batch, 8]", "memory", "float32[?, batch, 8]"),
        examples);
  }

  /** The scores have ties, some boxes have crossed corners, and one example has no valid box. */
  @ParameterizedTest
  @CsvSource({
    "-1,False,corner,corner,-1",
    "20,False,corner,center,1",
    "20,True,center,corner,-1",
    "-1,True,center,center,0"
  })
  void suppression(String topk, String force, String from, String to, String background)
      throws IOException {
    Symbol net =
        new Symbol()
            .op(
                "_contrib_box_nms",
                "nms",
                "data",
                "id_index",
                "0",
                "topk",
                topk,
                "force_suppress",
                force,
                "in_format",
                from,
                "out_format",
                to,
                "background_id",
                background,
                "valid_thresh",
                "1.5",
                "overlap_thresh",
                "0.3");
    List<Map<String, NDArray>> examples = new ArrayList<>();
    for (int[] n : new int[][] {{3, 200, 20}, {1, 7, 20}, {2, 30, 1}}) {
      examples.add(
          Map.of(
              "data",
              mx.np()
                  .concatenate(
                      List.of(
                          mx.nd().floor(drawn(0, 3, n[0], n[1], 1)),
                          mx.nd().floor(drawn(0, n[2], n[0], n[1], 1)),
                          drawn(-0.1, 0.5, n[0], n[1], 2),
                          drawn(0.3, 1, n[0], n[1], 3)),
                      o -> o.axis(2))));
    }

    assertExports(
        load(net, "nms", examples.get(0)), Map.of("data", "float32[batch, boxes, 7]"), examples);
  }

  @ParameterizedTest
  @CsvSource({"-1,False", "40,True"})
  void aSingleShotDetector(String topk, String force) throws IOException {
    assertOnImages(
        new Symbol()
            .op(
                "_contrib_MultiBoxPrior",
                "anchors",
                "data",
                "sizes",
                "(0.3,0.5)",
                "ratios",
                "(1,2)")
            .op("Convolution", "classes", "data w b", "kernel", "(1,1)", "num_filter", "12")
            .op("Reshape", "rows", "classes", "shape", "(0,4,-1)")
            .op("softmax", "shares", "rows", "axis", "1")
            .op("Convolution", "offsets", "data w2 b2", "kernel", "(1,1)", "num_filter", "12")
            .op("Flatten", "flat", "offsets")
            .op(
                "_contrib_MultiBoxDetection",
                "found",
                "shares flat anchors",
                "threshold",
                "0.5",
                "nms_topk",
                topk,
                "force_suppress",
                force),
        "found");
  }

  @Test
  void aLoopAndABranch() throws IOException {
    String body =
        new Symbol()
            .op("elemwise_add", "sum", "row state")
            .op("broadcast_mul", "scaled", "sum scale")
            .op("tanh", "next", "scaled")
            .json("sum next");
    Symbol net =
        new Symbol()
            .op(
                "_foreach",
                "loop",
                "data first scale",
                "num_args",
                "4",
                "num_outputs",
                "2",
                "num_out_data",
                "1",
                "in_data_locs",
                "[0]",
                "in_state_locs",
                "[1]",
                "remain_locs",
                "[2]")
            .subgraphs(body)
            .op(
                "_cond",
                "branch",
                "loop scale",
                "num_args",
                "5",
                "num_outputs",
                "1",
                "cond_input_locs",
                "[1]",
                "then_input_locs",
                "[0]",
                "else_input_locs",
                "[0]")
            .subgraphs(
                new Symbol().op("_greater_scalar", "positive", "a", "scalar", "0").json("positive"),
                new Symbol().op("sin", "then", "a").json("then"),
                new Symbol().op("cos", "else", "a").json("else"));
    Model model =
        mx.loadModel(
            Files.writeString(folder.resolve("net.json"), net.json("branch loop:1")), Map.of());

    assertExports(
        model,
        Map.of("data", "float32[time, n]", "first", "float32[n]", "scale", "float32[1]"),
        List.of(
            Map.of("data", drawn(-1, 1, 4, 3), "first", drawn(-1, 1, 3), "scale", drawn(1, 2, 1)),
            Map.of(
                "data", drawn(-1, 1, 1, 5), "first", drawn(-1, 1, 5), "scale", drawn(-2, -1, 1))));
  }
}
