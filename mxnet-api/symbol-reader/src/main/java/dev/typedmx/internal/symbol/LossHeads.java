package dev.typedmx.internal.symbol;

import dev.typedmx.internal.symbol.Node.Entry;
import java.util.Map;

/** The layers of the symbol API that take a label, which only their gradient depends on. */
public final class LossHeads {
  private LossHeads() {}

  /** The graph for inference, in which each is replaced with what it outputs. */
  public static Graph withoutLabels(Graph graph) {
    return graph.map(node -> node.inputs().size() == 2 ? withoutLabel(node) : node);
  }

  private static Node withoutLabel(Node node) {
    Entry data = node.inputs().get(0);
    return switch (node.op()) {
      case "LinearRegressionOutput", "MAERegressionOutput", "SVMOutput" ->
          Node.call("_copy", node.name(), Map.of(), data);
      case "LogisticRegressionOutput" -> Node.call("sigmoid", node.name(), Map.of(), data);
      case "SoftmaxOutput", "Softmax" -> softmax(node, data);
      default -> node;
    };
  }

  private static Node softmax(Node head, Entry data) {
    boolean channels = head.flag("multi_output", false);
    if (channels || head.flag("preserve_shape", false)) {
      return Node.call("softmax", head.name(), Map.of("axis", channels ? "1" : "-1"), data);
    }
    Node rows = Node.call("Flatten", head.name() + "_rows", Map.of(), data);
    Node shares = Node.call("softmax", head.name() + "_shares", Map.of(), rows.output());
    return Node.call("reshape_like", head.name(), Map.of(), shares.output(), data);
  }
}
