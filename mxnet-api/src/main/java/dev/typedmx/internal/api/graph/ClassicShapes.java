package dev.typedmx.internal.api.graph;

import static dev.typedmx.internal.api.Operators.OP_TILE;

import dev.typedmx.internal.api.Operators.Group;
import dev.typedmx.internal.symbol.Node;
import java.util.List;
import java.util.Map;

/**
 * Restates under NumPy's shapes a node that was written under the classic ones, where 0 is an
 * unknown extent, and no array is without axes.
 */
final class ClassicShapes {
  private ClassicShapes() {}

  static Node restate(Node node) {
    if (node.isVariable()) {
      return extents(node, "__shape__").isEmpty()
          ? node.without("__shape__")
          : unknownForZero(node, "__shape__");
    }
    if (Group.FILLS_OPEN_SHAPE.has(node.op())) {
      boolean unknown = node.attributes().getOrDefault("shape", "").matches("[()\\[\\] ]*");
      return unknown ? node.with("shape", "None") : unknownForZero(node, "shape");
    }
    if (Group.NUMBER_PER_MATRIX.has(node.op()) && node.inputs().size() == 1) {
      // This makes one matrix a stack of one, and leaves a stack as it is.
      Map<String, String> once = Map.of("reps", "(1,1,1)");
      Node stack = Node.call(OP_TILE.name(), node.name() + "_stack", once, node.inputs().get(0));
      return node.withInput(0, stack.output());
    }
    return node;
  }

  /** The first state of a recurrent network has such a 0 for its batch size. */
  private static Node unknownForZero(Node node, String key) {
    List<Long> extents = extents(node, key);
    return extents.isEmpty()
        ? node
        : node.with(key, extents.stream().map(n -> n == 0 ? -1 : n).toList().toString());
  }

  private static List<Long> extents(Node node, String key) {
    return Tuples.parse(node.attributes().get(key));
  }
}
