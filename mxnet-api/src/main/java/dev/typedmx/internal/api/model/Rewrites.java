package dev.typedmx.internal.api.model;

import dev.typedmx.internal.api.graph.Graph;
import dev.typedmx.internal.api.graph.Node;
import dev.typedmx.internal.api.graph.Node.Entry;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Variants of a graph that compute the same outputs. */
final class Rewrites {
  private static final Set<String> BATCH_NORMS = Set.of("BatchNorm", "_contrib_BatchNormWithReLU");

  private static final int MANY_READERS = 4;

  private Rewrites() {}

  static boolean isBatchNorm(Node node) {
    return BATCH_NORMS.contains(node.op());
  }

  /** Replaces each loss head with what it outputs, which needs no label. */
  static Graph withoutLabels(Graph graph) {
    return graph.map(
        node ->
            switch (node.op()) {
              case "LinearRegressionOutput", "MAERegressionOutput", "SVMOutput" ->
                  Node.call("_copy", node.name(), Map.of(), node.inputs().get(0));
              case "LogisticRegressionOutput" ->
                  Node.call("sigmoid", node.name(), Map.of(), node.inputs().get(0));
              case "SoftmaxOutput" -> softmax(node);
              default -> node;
            });
  }

  private static Node softmax(Node head) {
    Entry data = head.inputs().get(0);
    boolean channels = head.flag("multi_output", false);
    if (channels || head.flag("preserve_shape", false)) {
      return Node.call("softmax", head.name(), Map.of("axis", channels ? "1" : "-1"), data);
    }
    Node rows = Node.call("Flatten", head.name() + "_rows", Map.of(), data);
    Node shares = Node.call("softmax", head.name() + "_shares", Map.of(), rows.output());
    return Node.call("reshape_like", head.name(), Map.of(), shares.output(), data);
  }

  /** Has some batch normalizations use their moving statistics, and leave them, in any mode. */
  static Graph frozen(Graph graph, Set<Node> layers) {
    return graph.mapWithOriginals(
        (original, node) ->
            layers.contains(original) ? node.with("use_global_stats", "True") : node);
  }

  /**
   * Gives copies to the operators that say that they overwrite an input. Otherwise runs wait for
   * each other there, and the failure of one spreads to the rest.
   */
  static Graph readOnly(Graph graph) {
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
  static Graph runnable(Graph graph) {
    Graph repaired = PlainLayouts.whereNeeded(graph.map(Rewrites::keepGamma));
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
  static Graph withInputCopies(Graph graph, Set<String> parameters) {
    Map<Node, Long> readers =
        graph.nodes().stream()
            .flatMap(node -> node.inputs().stream().map(Entry::node).distinct())
            .filter(node -> node.isVariable() && !parameters.contains(node.name()))
            .collect(Collectors.groupingBy(node -> node, Collectors.counting()));
    return graph.mapWithOriginals(
        (original, node) ->
            readers.getOrDefault(original, 0L) >= MANY_READERS ? copy(node.output()).node() : node);
  }

  /** The operator would fix gamma at 1 by overwriting it. */
  private static Node keepGamma(Node node) {
    if (!isBatchNorm(node) || !node.flag("fix_gamma", true)) {
      return node;
    }
    Node ones = Node.call("ones_like", node.name() + "_gamma", Map.of(), node.inputs().get(1));
    return node.withInput(1, ones.output());
  }

  /** Whether a node is oneDNN's ReLU, which turns NaN into 0. */
  static boolean isRelu(Node node) {
    return node.op().equals("Activation") && "relu".equals(node.attributes().get("act_type"));
  }

  /** The node behind an input, or behind the copy of it that {@link #readOnly} made. */
  static Node uncopied(Entry input) {
    return input.node().op().equals("_copy") ? input.node().inputs().get(0).node() : input.node();
  }

  private static Entry copy(Entry source) {
    return Node.call("_copy", source.node().name() + "_copy", Map.of(), source).output();
  }
}
