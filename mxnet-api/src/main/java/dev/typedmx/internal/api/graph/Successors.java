package dev.typedmx.internal.api.graph;

import dev.typedmx.internal.api.ApiLine;
import dev.typedmx.internal.api.Operators.Successor;
import dev.typedmx.internal.symbol.Node;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Applies the override files' {@code successors}. */
final class Successors {
  private Successors() {}

  /** The node as its successor takes it, if it has one in files of this version. */
  static Optional<Node> of(Node node, int version) {
    return Successor.OF.getOrDefault(node.op(), List.of()).stream()
        .filter(successor -> isFor(successor, version))
        .findFirst()
        .map(successor -> restated(node, successor));
  }

  /** What is said of some versions alone is needless to a library that is one of them. */
  private static boolean isFor(Successor successor, int version) {
    boolean always = successor.since() == 0 && successor.before() == Integer.MAX_VALUE;
    return always || (covers(successor, version) && !covers(successor, ApiLine.GRAPH_VERSION));
  }

  private static boolean covers(Successor successor, int version) {
    return successor.since() <= version && version < successor.before();
  }

  private static Node restated(Node node, Successor successor) {
    Map<String, String> attributes = new TreeMap<>(successor.defaults());
    node.attributes()
        .forEach(
            (key, text) -> {
              if (!successor.dropped().contains(key)
                  && !successor.omits().getOrDefault(key, List.of()).contains(text)) {
                attributes.put(successor.renames().getOrDefault(key, key), text);
              }
            });
    return new Node(
        successor.operator(),
        node.name(),
        attributes,
        node.inputs(),
        node.subgraphs(),
        node.signature());
  }
}
