package dev.typedmx.internal.api.graph;

import static java.util.Objects.requireNonNull;

import dev.typedmx.internal.symbol.Graph;
import dev.typedmx.internal.symbol.Node;
import dev.typedmx.internal.symbol.Node.Entry;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** What takes a node's place, where its outputs may come from several nodes. */
interface Splice {
  /** What stands for one of the node's outputs. */
  Entry output(int index);

  /** One node with the same outputs. */
  static Splice of(Node node) {
    return index -> new Entry(node, index);
  }

  /** A graph with each node replaced. The change is given a node whose inputs already are. */
  static Graph all(Graph graph, Function<Node, Splice> change) {
    Map<Node, Splice> splices = new HashMap<>();
    UnaryOperator<Entry> follow = e -> requireNonNull(splices.get(e.node())).output(e.index());
    for (Node node : graph.nodes()) {
      splices.put(node, change.apply(node.withInputs(node.inputs().stream().map(follow).toList())));
    }
    return new Graph(graph.heads().stream().map(follow).toList());
  }
}
