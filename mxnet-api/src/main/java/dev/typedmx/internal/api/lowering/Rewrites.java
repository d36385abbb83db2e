package dev.typedmx.internal.api.lowering;

import static dev.typedmx.internal.api.Operators.OP_COPY;
import static dev.typedmx.internal.api.Operators.OP_ONES_LIKE;

import dev.typedmx.internal.api.Operators.Group;
import dev.typedmx.internal.symbol.Graph;
import dev.typedmx.internal.symbol.Node;
import dev.typedmx.internal.symbol.Node.Entry;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Variants of a graph that compute the same outputs. */
public final class Rewrites {

  private static final int MANY_READERS = 4;

  private Rewrites() {}

  public static boolean isBatchNorm(Node node) {
    return Group.BATCH_NORM.has(node.op());
  }

  /** Has some batch normalizations use their moving statistics, and leave them, in any mode. */
  public static Graph frozen(Graph graph, Set<Node> layers) {
    return graph.mapWithOriginals(
        (original, node) ->
            layers.contains(original) ? node.with("use_global_stats", "True") : node);
  }

  /**
   * Gives copies to the operators that say that they overwrite an input. Otherwise runs wait for
   * each other there, and the failure of one spreads to the rest.
   */
  public static Graph readOnly(Graph graph) {
    return graph.map(
        node -> {
          Node result = node;
          for (int position : node.signature().overwritten()) {
            result = result.withInput(position, copy(node.inputs().get(position)));
          }
          return result;
        });
  }

  /** Steers around the library's faults, and gives each output memory of its own. */
  public static Graph runnable(Graph graph) {
    Graph repaired =
        PlainLayouts.whereNeeded(graph.map(Rewrites::keepGamma).map(Rewrites::withoutNotes));
    Set<Entry> seen = new HashSet<>();
    return new Graph(
        repaired.heads().stream()
            .map(head -> head.node().isVariable() || !seen.add(head) ? copy(head) : head)
            .toList());
  }

  /**
   * Copies each input that many nodes read. A static plan binds a node's arrays once, unless one of
   * them is an input, which changes from run to run.
   */
  public static Graph withInputCopies(Graph graph, Set<String> parameters) {
    Map<Node, Long> readers =
        graph.nodes().stream()
            .flatMap(node -> node.inputs().stream().map(Entry::node).distinct())
            .filter(node -> node.isVariable() && !parameters.contains(node.name()))
            .collect(Collectors.groupingBy(node -> node, Collectors.counting()));
    return graph.mapWithOriginals(
        (original, node) ->
            readers.getOrDefault(original, 0L) >= MANY_READERS ? copy(node.output()).node() : node);
  }

  /** The library copies a variable's attributes in every run, and takes its type from its array. */
  private static Node withoutNotes(Node node) {
    return node.isVariable() ? Node.variable(node.name(), Map.of()) : node;
  }

  /** The operator would fix gamma at 1 by overwriting it. */
  private static Node keepGamma(Node node) {
    if (!isBatchNorm(node) || !node.flag("fix_gamma", true)) {
      return node;
    }
    Node ones =
        Node.call(OP_ONES_LIKE.name(), node.name() + "_gamma", Map.of(), node.inputs().get(1));
    return node.withInput(1, ones.output());
  }

  /** Whether a node is oneDNN's ReLU, which turns NaN into 0. */
  public static boolean isRelu(Node node) {
    return Group.QUICK_RELU.has(node.op(), node.attributes());
  }

  private static Entry copy(Entry source) {
    return Node.call(OP_COPY.name(), source.node().name() + "_copy", Map.of(), source).output();
  }
}
