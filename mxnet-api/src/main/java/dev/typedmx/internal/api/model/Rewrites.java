package dev.typedmx.internal.api.model;

import dev.typedmx.internal.api.graph.Graph;
import dev.typedmx.internal.api.graph.Node;
import dev.typedmx.internal.api.graph.Node.Entry;
import dev.typedmx.internal.api.graph.Tuples;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Variants of a graph that compute the same outputs. */
final class Rewrites {
  private static final Set<String> BATCH_NORMS = Set.of("BatchNorm", "_contrib_BatchNormWithReLU");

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
    Iterator<Node> originals = graph.nodes().iterator();
    return graph.map(
        node -> layers.contains(originals.next()) ? node.with("use_global_stats", "True") : node);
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
    Graph repaired = graph.map(Rewrites::repair);
    Set<Entry> seen = new HashSet<>();
    return new Graph(
        repaired.heads().stream()
            .map(head -> head.node().isVariable() || !seen.add(head) ? copy(head) : head)
            .toList());
  }

  private static Node repair(Node node) {
    if (isBatchNorm(node) && node.flag("fix_gamma", true)) {
      // The operator would fix gamma by overwriting it.
      Node ones = Node.call("ones_like", node.name() + "_gamma", Map.of(), node.inputs().get(1));
      return node.withInput(1, ones.output());
    }
    if (node.op().equals("_contrib_AdaptiveAvgPooling2D")
        && Tuples.parse(node.attributes().get("output_size")).stream().allMatch(n -> n == 1)) {
      // In a graph its oneDNN kernel fails on reused memory, as in squeeze-and-excitation blocks.
      Map<String, String> mean =
          Map.of("global_pool", "True", "pool_type", "avg", "kernel", List.of(1, 1).toString());
      return Node.call("Pooling", node.name(), mean, node.inputs().get(0));
    }
    return node;
  }

  private static Entry copy(Entry source) {
    return Node.call("_copy", source.node().name() + "_copy", Map.of(), source).output();
  }
}
