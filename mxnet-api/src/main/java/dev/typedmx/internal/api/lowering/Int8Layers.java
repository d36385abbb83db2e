package dev.typedmx.internal.api.lowering;

import static dev.typedmx.internal.api.Operators.OP_ALL_FINITE;
import static dev.typedmx.internal.api.Operators.OP_CLIP;
import static dev.typedmx.internal.api.Operators.OP_CONTRIB_DEQUANTIZE;
import static dev.typedmx.internal.api.Operators.OP_CONTRIB_QUANTIZED_POOLING;
import static dev.typedmx.internal.api.Operators.OP_CONTRIB_QUANTIZE_V2;
import static dev.typedmx.internal.api.Operators.OP_CONVOLUTION;
import static dev.typedmx.internal.api.Operators.OP_ELEMWISE_SUB;
import static dev.typedmx.internal.api.Operators.OP_MUL_SCALAR;
import static java.util.Objects.requireNonNull;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.internal.api.Operators.Group;
import dev.typedmx.internal.api.graph.PrecisionNotes;
import dev.typedmx.internal.api.graph.PrecisionNotes.Range;
import dev.typedmx.internal.api.graph.Tuples;
import dev.typedmx.internal.symbol.Graph;
import dev.typedmx.internal.symbol.Node;
import dev.typedmx.internal.symbol.Node.Entry;
import dev.typedmx.internal.symbol.Signature;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Has the fused convolutions and the dense layers that ask for it compute in 8 bits. They scale
 * their own weights, by channel. Feature maps stay in 8 bits from one convolution to the next.
 */
public final class Int8Layers {
  // Values this far beyond the samples' range would be cut off too visibly.
  private static final double HEADROOM = 1.5;
  // Values that all stay below this share of it would be left too few steps.
  private static final double FAINTEST = 1.0 / 8;
  private static final long NARROWEST = 4;

  /** A node whose three outputs are integers and the two ends of their range. */
  private record Integers(Node node, boolean signed) {}

  private record Wanted(Entry reals, boolean signed) {}

  // The results that were computed as integers, and those that were converted.
  private final Map<Entry, Integers> computed = new HashMap<>();
  private final Map<Wanted, Integers> converted = new HashMap<>();
  private final Set<Entry> checked;
  // The nodes that come after a layer of 8 bits.
  private final Set<Node> later = new HashSet<>();

  private Int8Layers(Graph graph) {
    checked =
        graph.nodes().stream()
            .filter(node -> node.op().equals(OP_ALL_FINITE.name()))
            .map(node -> node.inputs().get(0))
            .collect(Collectors.toSet());
    for (Node node : graph.nodes()) {
      if (node.inputs().stream()
          .anyMatch(in -> later.contains(in.node()) || Lowered.asks(in.node(), DType.INT8))) {
        later.add(node);
      }
    }
  }

  /** The graph's checks for finite values then also fail for ones that do not suit their range. */
  public static Graph of(Graph fused) {
    return fused.mapWithOriginals(new Int8Layers(fused)::visit);
  }

  /**
   * The library has one scale for each group of a convolution, where it needs one for each filter.
   */
  public static boolean canScale(Node layer) {
    long groups = Tuples.single(layer, "num_group");
    return groups <= 1 || groups == Tuples.single(layer, "num_filter");
  }

  /**
   * Keeps in float32 the convolutions over fewer than four channels, or of single channels over
   * fewer than four pixels. For those, oneDNN's kernels can add the wrong values.
   */
  public static Graph sparingNarrowLayers(Graph graph, Map<String, NDArray> arrays) {
    return graph.map(
        node ->
            node.op().equals(OP_CONVOLUTION.name())
                    && PrecisionNotes.asks(node, DType.INT8)
                    && isNarrow(node, arrays.get(node.inputs().get(1).node().name()))
                ? node.with(PrecisionNotes.PRECISION, PrecisionNotes.KEPT_FOR_ACCURACY)
                : node);
  }

  private static boolean isNarrow(Node layer, @Nullable NDArray weight) {
    if (weight == null || weight.shape().ndim() < 2) {
      return false;
    }
    Shape shape = weight.shape();
    return Tuples.single(layer, "num_group") > 1
        ? shape.size() < NARROWEST * shape.get(0)
        : shape.get(1) < NARROWEST;
  }

  private Node visit(Node original, Node node) {
    Optional<Range> data =
        node.inputs().isEmpty() ? Optional.empty() : PrecisionNotes.range(node.inputs().get(0));
    if (data.isEmpty()) {
      return node;
    } else if (Lowered.picks(node) && computed.containsKey(node.inputs().get(0))) {
      return pooling(node, requireNonNull(computed.get(node.inputs().get(0))));
    } else if (node.op().equals(OP_ALL_FINITE.name())) {
      return Group.SOFTMAX.has(node.inputs().get(0).node().op())
          ? node
          : inRange(node, data.get().magnitude(), !later.contains(original));
    } else if (!Lowered.asks(node, DType.INT8) || !canScale(Lowered.layer(node))) {
      return node;
    }
    // A request may be negative where no sample was.
    boolean signed = data.get().least() < 0 || checked.contains(original.inputs().get(0));
    Entry reals = node.inputs().get(0);
    Integers input = computed.containsKey(reals) ? computed.get(reals) : integers(reals, signed);
    return Group.DENSE.has(node.op()) ? dense(node, input) : convolution(node, input);
  }

  /**
   * A faint request shows where it enters. That check is slow, as nearly every element fails it.
   */
  private static Node inRange(Node check, double magnitude, boolean entering) {
    Node fits = within(check, HEADROOM * magnitude);
    return entering
        ? Node.call(
            OP_ELEMWISE_SUB.name(),
            "in_range",
            Map.of(),
            fits.output(),
            within(check, FAINTEST * magnitude).output())
        : fits;
  }

  /** The check of values that are scaled to overflow at a limit. */
  private static Node within(Node check, double limit) {
    double factor = Float.MAX_VALUE / limit;
    Entry scaled = check.inputs().get(0);
    // The factor may itself be too large for a float.
    for (double step : factor < 1e38 ? List.of(factor) : List.of(1e38, factor / 1e38)) {
      Map<String, String> by = Map.of("scalar", Double.toString(step));
      scaled = Node.call(OP_MUL_SCALAR.name(), "beyond", by, scaled).output();
    }
    return check.withInput(0, scaled);
  }

  private static Node dense(Node layer, Integers data) {
    List<Entry> variables =
        IntStream.range(0, layer.inputs().size())
            .mapToObj(i -> Node.variable("input" + i, Map.of()).output())
            .toList();
    Map<String, String> flags = new TreeMap<>(PrecisionNotes.of(layer.output()));
    List.of("quantized", "channel_wise_quantize", "enable_float_output")
        .forEach(flag -> flags.put(flag, "true"));
    return Node.enclosing(
        Group.FUSED_DENSE.operators().get(0),
        layer.name(),
        flags,
        withRanges(layer.withInput(0, data.node.output()).inputs(), List.of(data)),
        new Graph(layer.withInputs(variables).outputs()));
  }

  private Node convolution(Node fused, Integers data) {
    Graph inside = fused.subgraphs().get(0);
    Node last = inside.heads().get(0).node();
    boolean signed = !FusedConvolutions.isNeverNegative(last);
    Range range = PrecisionNotes.range(last.output()).orElse(null);
    int summand = fused.flag("with_sum", false) ? fused.inputs().size() - 1 : -1;
    if (range == null
        || (summand > 0 && PrecisionNotes.range(fused.inputs().get(summand)).isEmpty())) {
      return fused;
    }
    List<Integers> operands = new ArrayList<>(List.of(data));
    Node layer = fused.withInput(0, data.node.output());
    double limit = range.magnitude();
    if (last.op().equals(OP_CLIP.name())) {
      // The integers end at the limit anyway. MXNet 1.9 would halve a clipped result whenever it
      // prepares the weights again, as it does after any other use of them.
      limit = Math.min(limit, Double.parseDouble(last.attributes().getOrDefault("a_max", "")));
      inside = new Graph(FusedConvolutions.asActivation(last).outputs());
    }
    if (summand > 0) {
      // The sum is written over a copy of this operand, and so in its dtype.
      Entry other = fused.inputs().get(summand);
      Integers known = computed.get(other);
      boolean negative = PrecisionNotes.range(other).orElseThrow().least() < 0;
      Integers operand =
          known != null && (known.signed || !signed) ? known : integers(other, signed || negative);
      limit *= operand.signed && !signed ? 255.0 / 127 : 1;
      operands.add(operand);
      layer = layer.withInput(summand, operand.node.output());
    }
    Map<String, String> flags = new TreeMap<>(fused.attributes());
    flags.put("quantized", "true");
    flags.putAll(bounds(signed, limit));
    Node integers =
        new Node(
            fused.op(),
            fused.name(),
            flags,
            withRanges(layer.inputs(), operands),
            List.of(inside),
            Signature.unnamed(3));
    return reals(new Integers(integers, signed), last);
  }

  private Node pooling(Node layer, Integers data) {
    Node integers =
        new Node(
            OP_CONTRIB_QUANTIZED_POOLING.name(),
            layer.name(),
            layer.attributes(),
            data.node.outputs(),
            List.of(),
            Signature.unnamed(3));
    return reals(new Integers(Lowered.conversion(integers), data.signed), layer);
  }

  /** What stands for a float32 node that is computed as integers. */
  private Node reals(Integers integers, Node replaced) {
    Node reals =
        Lowered.conversion(
            Node.call(
                OP_CONTRIB_DEQUANTIZE.name(),
                integers.node.name() + "_reals",
                PrecisionNotes.of(replaced.output()),
                integers.node.outputs().toArray(Entry[]::new)));
    computed.put(reals.output(), integers);
    return reals;
  }

  private Integers integers(Entry reals, boolean signed) {
    return converted.computeIfAbsent(
        new Wanted(reals, signed),
        wanted -> {
          Map<String, String> parameters =
              new TreeMap<>(bounds(signed, PrecisionNotes.range(reals).orElseThrow().magnitude()));
          parameters.put("out_type", (signed ? DType.INT8 : DType.UINT8).numpyName());
          Node node =
              new Node(
                  OP_CONTRIB_QUANTIZE_V2.name(),
                  reals.node().name() + "_integers",
                  parameters,
                  List.of(reals),
                  List.of(),
                  Signature.unnamed(3));
          return new Integers(Lowered.conversion(node), signed);
        });
  }

  private static Map<String, String> bounds(boolean signed, double limit) {
    return Map.of(
        "min_calib_range", Float.toString(signed ? (float) -limit : 0),
        "max_calib_range", Float.toString((float) limit));
  }

  private static List<Entry> withRanges(List<Entry> inputs, List<Integers> operands) {
    List<Entry> all = new ArrayList<>(inputs);
    operands.forEach(operand -> all.addAll(operand.node.outputs().subList(1, 3)));
    return all;
  }
}
