package dev.typedmx.internal.api.lowering;

import static dev.typedmx.internal.api.Operators.OP_BROADCAST_LIKE;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toSet;

import dev.typedmx.internal.api.graph.Traits;
import dev.typedmx.internal.api.graph.Tuples;
import dev.typedmx.internal.symbol.Graph;
import dev.typedmx.internal.symbol.Node;
import dev.typedmx.internal.symbol.Node.Entry;
import dev.typedmx.spi.Trait;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Does for a graph what the runtime does between calls: whatever oneDNN may have left blocked is
 * copied to row-major order, for each kernel that is not known to take it.
 */
public final class PlainLayouts {
  private static final int WEIGHT = 1;

  private final Set<Node> blocked = new HashSet<>();
  private final Set<Node> featureMaps = new HashSet<>();
  private final Map<Entry, Entry> copies = new HashMap<>();
  private final Set<Object> exclusive;

  /** A layer, as far as it decides the layout of its weight. */
  private record Layer(String op, Map<String, String> parameters) {}

  private PlainLayouts(Graph graph) {
    exclusive = exclusiveWeights(graph);
  }

  /** A graph that computes the same, and whose outputs are row-major. */
  static Graph whereNeeded(Graph graph) {
    PlainLayouts layouts = new PlainLayouts(graph);
    return new Graph(
        graph.mapWithOriginals(layouts::visit).heads().stream().map(layouts::plain).toList());
  }

  /** The variables that such a graph takes in a blocked layout, and may leave in one. */
  public static Set<String> weights(Graph graph) {
    return graph.nodes().stream()
        .filter(node -> Traits.has(node, Trait.BLOCKS_WEIGHT))
        .map(node -> node.inputs().get(WEIGHT).node())
        .filter(Node::isVariable)
        .map(Node::name)
        .collect(toSet());
  }

  /** The arrays that are only the weights of like layers, and so can be reordered in place. */
  private static Set<Object> exclusiveWeights(Graph graph) {
    Map<Object, Layer> users = new HashMap<>();
    Set<Object> shared =
        graph.heads().stream().map(PlainLayouts::array).collect(toCollection(HashSet::new));
    for (Node node : graph.nodes()) {
      for (int i = 0; i < node.inputs().size(); i++) {
        Object array = array(node.inputs().get(i));
        Layer layer =
            i == WEIGHT && Traits.has(node, Trait.BLOCKS_WEIGHT)
                ? new Layer(node.op(), node.parameters())
                : null;
        if (layer == null || !users.computeIfAbsent(array, key -> layer).equals(layer)) {
          shared.add(array);
        }
      }
    }
    users.keySet().removeAll(shared);
    return users.keySet();
  }

  /** Variables of one name are one array. */
  private static Object array(Entry entry) {
    return entry.node().isVariable() ? entry.node().name() : entry;
  }

  private Node visit(Node original, Node node) {
    boolean takesMaps = Traits.has(node, Trait.TAKES_BLOCKED) || Lowered.isConversion(node);
    boolean tookMaps = false;
    List<Entry> inputs = new ArrayList<>();
    for (Entry input : node.inputs()) {
      if (inputs.size() == WEIGHT && Traits.has(node, Trait.BLOCKS_WEIGHT)) {
        boolean own = exclusive.contains(array(original.inputs().get(WEIGHT)));
        inputs.add(own && !blocked.contains(input.node()) ? input : copy(input));
      } else if (takesMaps && input.index() == 0 && featureMaps.contains(input.node())) {
        tookMaps = true;
        inputs.add(input);
      } else {
        inputs.add(plain(input));
      }
    }
    Node result = node.withInputs(inputs);
    if (tookMaps
        || Traits.has(node, Trait.BLOCKS_RESULT)
        || Traits.has(node, Trait.PERMUTES_RESULT)) {
      blocked.add(result);
      if (tookMaps || isPlanar(node)) {
        featureMaps.add(result);
      }
    }
    return result;
  }

  /** Whether a layer, or one that it stands for, has a window of two axes. */
  public static boolean isPlanar(Node layer) {
    return Tuples.parse(layer.attributes().get("kernel")).size() == 2
        || layer.subgraphs().stream()
            .flatMap(g -> g.nodes().stream())
            .anyMatch(PlainLayouts::isPlanar);
  }

  private Entry plain(Entry entry) {
    return entry.index() == 0 && blocked.contains(entry.node())
        ? copies.computeIfAbsent(entry, PlainLayouts::copy)
        : entry;
  }

  /** Unlike the copying operators, this one is neither skipped nor run in place. */
  private static Entry copy(Entry source) {
    return Node.call(
            OP_BROADCAST_LIKE.name(), source.node().name() + "_plain", Map.of(), source, source)
        .output();
  }
}
