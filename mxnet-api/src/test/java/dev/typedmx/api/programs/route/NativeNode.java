package dev.typedmx.api.programs.route;

import static java.util.stream.Collectors.joining;

import com.google.gson.Gson;
import dev.typedmx.api.TestedLine;
import dev.typedmx.api.programs.form.Argument;
import dev.typedmx.api.programs.form.Input;
import dev.typedmx.api.programs.form.Program;
import dev.typedmx.api.programs.form.Step;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** The node that Python would export for a call. */
public record NativeNode(String op, Map<String, String> attributes, List<Integer> inputs) {
  // After the method comes its operator, then the names of its arguments that are not arrays.
  private static final String CLASSIC =
      """
      convolution Convolution kernel num_filter; deconvolution Deconvolution kernel num_filter;
      batchNorm BatchNorm; pooling Pooling; activation Activation act_type; leakyRelu LeakyReLU;
      fullyConnected FullyConnected num_hidden; layerNorm LayerNorm; instanceNorm InstanceNorm;
      l2Normalization L2Normalization; lrn LRN nsize; concat Concat; flatten Flatten;
      batchFlatten Flatten; reshape Reshape shape; swapaxes SwapAxis dim1 dim2; pad Pad mode pad_width;
      split SliceChannel num_outputs; sliceChannel SliceChannel num_outputs; dropout Dropout;
      embedding Embedding input_dim output_dim; upSampling UpSampling scale sample_type;
      sequenceMask SequenceMask; sequenceLast SequenceLast; sequenceReverse SequenceReverse;
      rnn RNN state_size num_layers mode; clip clip a_min a_max; expandDims expand_dims axis;
      flip reverse axis; tile tile reps; repeat repeat repeats; broadcastTo broadcast_to shape;
      slice slice begin end; sliceAxis slice_axis axis begin end; depthToSpace depth_to_space block_size;
      spaceToDepth space_to_depth block_size; identity _copy; gemm2 _linalg_gemm2;
      adaptiveAvgPooling2D _contrib_AdaptiveAvgPooling2D output_size; relu; sigmoid; tanh; softsign; erf;
      abs; negative; square; exp; log; sqrt; sin; cos; softmax; logSoftmax; sum; mean; max; min; prod;
      norm; transpose; stack; take; pick; dot; batchDot; addN; where; reshapeLike; sliceLike;
      broadcastLike; smoothL1; elemwiseAdd; elemwiseSub; elemwiseMul; broadcastAdd; broadcastSub;
      broadcastMul; broadcastDiv; broadcastMaximum; broadcastMinimum
      """;
  private static final String NUMPY =
      """
      add _npi_add; subtract _npi_subtract; multiply _npi_multiply; divide _npi_true_divide;
      reshape _np_reshape newshape; mean _npi_mean; sum _np_sum; max _np_max; stack _npi_stack;
      concatenate _npi_concatenate; matmul _npi_matmul; tanh _npi_tanh; square _npi_square;
      expandDims _npi_expand_dims axis; swapaxes _npi_swapaxes dim1 dim2
      """;
  private static final Map<String, List<String>> CLASSIC_NODES = table(CLASSIC);
  private static final Map<String, List<String>> NUMPY_NODES = table(NUMPY);
  private static final Map<String, String> WITH_NUMBER =
      Map.of("add", "_plus_scalar", "subtract", "_minus_scalar", "multiply", "_mul_scalar");

  /** Empty for a call that is not in the tables. */
  public static Optional<NativeNode> of(Step step) {
    boolean numpy = step.method().startsWith("np.");
    List<String> row = (numpy ? NUMPY_NODES : CLASSIC_NODES).get(step.name());
    if (WITH_NUMBER.containsKey(step.name()) && step.arguments().get(1).ids().isEmpty()) {
      row = List.of(WITH_NUMBER.get(step.name()), "scalar");
    }
    if (row == null || step.method().contains("sparse")) {
      return Optional.empty();
    }
    Map<String, String> attributes = new TreeMap<>();
    Iterator<String> names = row.listIterator(1);
    for (Argument argument : step.arguments()) {
      if (argument.kind() == Argument.Kind.ARRAYS) {
        attributes.put("num_args", "" + argument.items().size());
      } else if (argument.kind() != Argument.Kind.ARRAY) {
        if (!names.hasNext()) {
          return Optional.empty();
        }
        attributes.put(names.next(), text(argument));
      }
    }
    step.options()
        .forEach(
            (name, value) -> {
              if (value.kind() != Argument.Kind.ARRAY) {
                attributes.put(snake(name), text(value));
              }
            });
    spellOut(row.get(0), step, attributes);
    // Only the typed method gives a recurrent layer's lengths their meaning on the CPU.
    return row.get(0).equals("RNN") && step.options().containsKey("sequenceLength")
        ? Optional.empty()
        : Optional.of(new NativeNode(row.get(0), attributes, step.operands()));
  }

  /** The program with a layer's weights among its parameters, as a loader takes them to be. */
  public static Program asLoaded(Program program) {
    Set<Integer> weights = new HashSet<>();
    for (Step step : program.steps()) {
      if (step.name().matches(".*onvolution|.*Norm|fullyConnected|embedding|rnn|leakyRelu")) {
        weights.addAll(step.operands().subList(1, step.operands().size()));
      }
    }
    return program.withInputs(
        program.inputs().stream()
            .map(
                in ->
                    in.role() == Input.Role.DATA && weights.contains(in.id())
                        ? new Input(
                            in.id(),
                            Input.Role.WEIGHT,
                            in.dtype(),
                            in.shape(),
                            in.fill(),
                            in.learns())
                        : in)
            .toList());
  }

  /** The symbol JSON of a program whose calls all have nodes. */
  static String graph(Program program) {
    List<Map<String, Object>> nodes = new ArrayList<>();
    Map<Integer, List<Integer>> entries = new HashMap<>();
    for (Input input : program.inputs()) {
      entries.put(input.id(), List.of(nodes.size(), 0, 0));
      nodes.add(
          new TreeMap<>(
              Map.of("op", "null", "name", Program.name(input.id()), "inputs", List.of())));
    }
    for (Step step : program.steps()) {
      NativeNode node = of(step).orElseThrow();
      step.kept()
          .forEach(id -> entries.put(id, List.of(nodes.size(), step.results().indexOf(id), 0)));
      List<List<Integer>> inputs = node.inputs().stream().map(entries::get).toList();
      nodes.add(
          new TreeMap<>(
              Map.of(
                  "op",
                  node.op(),
                  "name",
                  "n" + nodes.size(),
                  "attrs",
                  node.attributes(),
                  "inputs",
                  inputs)));
    }
    Gson gson = new Gson();
    return nodes.stream().map(gson::toJson).collect(joining(",\n", "{\"nodes\":[\n", "],\n"))
        + "\"heads\":%s,\"attrs\":{\"mxnet_version\":[\"int\",%s]}}"
            .formatted(
                program.outputs().stream().map(entries::get).toList(),
                TestedLine.IS_NEWEST ? 20000 : 10901);
  }

  /** States what a typed method infers, or has another default for. */
  private static void spellOut(String op, Step step, Map<String, String> attributes) {
    switch (op) {
      case "Convolution", "Deconvolution", "FullyConnected" ->
          attributes.put("no_bias", step.options().containsKey("bias") ? "False" : "True");
      case "BatchNorm" -> attributes.putIfAbsent("fix_gamma", "False");
      case "SequenceMask", "SequenceLast", "SequenceReverse" ->
          attributes.put(
              "use_sequence_length",
              step.options().containsKey("sequenceLength") ? "True" : "False");
      case "LeakyReLU" ->
          attributes.putIfAbsent(
              "act_type", step.options().containsKey("gamma") ? "prelu" : "leaky");
      case "_npi_concatenate" ->
          attributes.put(
              TestedLine.IS_NEWEST ? "dim" : "axis",
              Objects.requireNonNullElse(attributes.remove("axis"), "0"));
      default -> {}
    }
  }

  private static String text(Argument argument) {
    return switch (argument.kind()) {
      case WHOLES, REALS ->
          "(" + String.join(", ", argument.items()) + (argument.items().size() == 1 ? ",)" : ")");
      case FLAG -> argument.text().equals("true") ? "True" : "False";
      default -> argument.text().toLowerCase(Locale.ROOT);
    };
  }

  private static String snake(String name) {
    return name.replaceAll("([A-Z])", "_$1").toLowerCase(Locale.ROOT);
  }

  private static Map<String, List<String>> table(String text) {
    Map<String, List<String>> rows = new HashMap<>();
    for (String row : text.split(";", -1)) {
      List<String> words = List.of(row.strip().split("\\s+", -1));
      rows.put(
          words.get(0),
          words.size() == 1 ? List.of(snake(words.get(0))) : words.subList(1, words.size()));
    }
    return rows;
  }
}
