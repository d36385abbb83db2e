package dev.typedmx.internal.api.precision;

import static dev.typedmx.internal.api.Operators.OP_CONVOLUTION;
import static java.util.Objects.requireNonNull;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.StorageType;
import dev.typedmx.internal.api.Operators.Group;
import dev.typedmx.internal.api.graph.PrecisionNotes;
import dev.typedmx.internal.api.graph.PrecisionNotes.Range;
import dev.typedmx.internal.api.graph.Tuples;
import dev.typedmx.internal.api.lowering.Bfloat16Layers;
import dev.typedmx.internal.api.lowering.Int8Layers;
import dev.typedmx.internal.api.model.Interpreter;
import dev.typedmx.internal.api.model.Network;
import dev.typedmx.internal.api.steps.StepScope;
import dev.typedmx.internal.edge.NDArrays;
import dev.typedmx.internal.symbol.Graph;
import dev.typedmx.internal.symbol.Node;
import dev.typedmx.internal.symbol.Node.Entry;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The layers of a network that could compute in a dtype, and the networks in which some do. */
final class Candidates {
  private final StepScope s;
  private final Network network;
  private final DType dtype;
  private final Map<Entry, Range> ranges = new HashMap<>();
  // Copies, so that no gradient of the original's makes a difference.
  private final Map<String, NDArray> arrays = new LinkedHashMap<>();
  private final Map<String, NDArray> narrowed = new HashMap<>();
  private final FoldedNorms norms;

  /** The scope owns the arrays of all those networks. */
  Candidates(StepScope s, Network network, DType dtype) {
    this.s = s;
    this.network = network;
    this.dtype = dtype;
    norms = new FoldedNorms(s, arrays);
    network.namedArrays().forEach((name, array) -> arrays.put(name, s.nd.identity(array)));
  }

  /** Notes the range of each float32 result on one more sample. */
  void observe(Map<String, NDArray> inputs) {
    Interpreter.observe(
        s,
        network,
        inputs,
        (result, array) -> {
          double[] ends = array.dtype() == DType.FLOAT32 ? NDArrays.range(array) : new double[0];
          if (ends.length > 0) {
            ranges.merge(result, new Range(ends[0], ends[1]), Range::union);
          }
        });
  }

  List<Node> layers() {
    return network.served().nodes().stream().filter(this::canLower).toList();
  }

  /** The network in which some layers ask for the dtype, and the others say why they do not. */
  Network lowering(Collection<Node> chosen, String reason) {
    Set<Node> layers = Set.copyOf(layers());
    Set<Node> lowered = Set.copyOf(chosen);
    Set<String> narrow = dtype == DType.BFLOAT16 ? weightsOf(lowered) : Set.of();
    Map<String, NDArray> stored = new LinkedHashMap<>(arrays);
    for (String name : narrow) {
      stored.put(
          name,
          narrowed.computeIfAbsent(name, key -> norms.narrow(requireNonNull(arrays.get(key)))));
    }
    Map<Entry, Integer> uses = network.served().uses();
    Graph graph =
        network
            .served()
            .mapWithOriginals(
                (original, node) -> {
                  Node noted =
                      dtype == DType.INT8 && !chosen.isEmpty() ? ranged(original, node) : node;
                  if (node.isVariable() && narrow.contains(node.name())) {
                    return Bfloat16Layers.widened(noted.without("__dtype__").output()).node();
                  }
                  String precision = lowered.contains(original) ? dtype.numpyName() : reason;
                  return layers.contains(original)
                      ? noted.with(PrecisionNotes.PRECISION, precision)
                      : norms.of(original, noted, network.served(), uses);
                });
    stored.putAll(norms.arrays());
    return network.with(Int8Layers.sparingNarrowLayers(graph, stored), stored);
  }

  private Node ranged(Node original, Node node) {
    Node noted = node;
    for (Entry output : original.outputs()) {
      Range range = ranges.get(output);
      noted = range == null ? noted : PrecisionNotes.withRange(noted, output.index(), range);
    }
    return noted;
  }

  private Set<String> weightsOf(Set<Node> layers) {
    Set<String> names = new HashSet<>();
    layers.forEach(layer -> weights(layer).forEach(weight -> names.add(weight.name())));
    return names;
  }

  private boolean canLower(Node node) {
    boolean planar =
        node.op().equals(OP_CONVOLUTION.name())
            && Tuples.parse(node.attributes().get("kernel")).size() == 2
            && !node.attributes().getOrDefault("layout", "").endsWith("C");
    if (planar ? dtype == DType.INT8 && !Int8Layers.canScale(node) : !Group.DENSE.has(node.op())) {
      return false;
    }
    Range range = ranges.get(node.inputs().get(0));
    return weights(node).stream().allMatch(this::isPlainWeight)
        && range != null
        && Double.isFinite(range.magnitude())
        && range.magnitude() > 0;
  }

  private boolean isPlainWeight(Node node) {
    NDArray array = node.isVariable() ? arrays.get(node.name()) : null;
    return array != null
        && array.dtype() == DType.FLOAT32
        && array.storageType() == StorageType.DENSE;
  }

  private static List<Node> weights(Node layer) {
    return layer.inputs().stream().skip(1).map(Entry::node).toList();
  }
}
