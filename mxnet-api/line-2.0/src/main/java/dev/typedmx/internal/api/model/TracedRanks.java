package dev.typedmx.internal.api.model;

import dev.typedmx.Shape;
import dev.typedmx.internal.api.Operators;
import dev.typedmx.internal.api.Operators.Group;
import dev.typedmx.internal.symbol.Graph;
import dev.typedmx.internal.symbol.Node;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;

/**
 * A squeeze without an axis gives more axes for some sizes than for others. Where Java has since
 * counted them, the trace must refuse any other number.
 */
final class TracedRanks {
  private TracedRanks() {}

  /** The nodes of a graph whose number of axes follows the sizes. */
  static List<Node> varying(Graph graph) {
    return graph.nodes().stream()
        .filter(node -> Group.RANKED_BY_SIZES.has(node.op()))
        .filter(node -> node.parameters().getOrDefault("axis", "None").equals("None"))
        .toList();
  }

  /** Follows each of some nodes, by name, with one that changes nothing and takes only its rank. */
  static Graph pinned(Graph graph, Map<String, Integer> ranks) {
    return graph.map(
        node -> {
          Integer rank = node.isVariable() ? null : ranks.get(node.name());
          if (rank == null) {
            return node;
          }
          String axes = Shape.of(LongStream.range(0, rank).toArray()).toString();
          return rank == 0
              ? Node.call(
                  Operators.OP_NP_RESHAPE.name(), "", Map.of("newshape", axes), node.output())
              : Node.call(
                  Operators.OP_NPI_TRANSPOSE.name(), "", Map.of("axes", axes), node.output());
        });
  }
}
