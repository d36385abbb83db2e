package dev.typedmx.internal.api.lowering;

import dev.typedmx.DType;
import dev.typedmx.internal.api.Operators.Group;
import dev.typedmx.internal.api.graph.PrecisionNotes;
import dev.typedmx.internal.symbol.Node;

/** Marks and tells the nodes of a lowered graph. */
public final class Lowered {
  private static final String CONVERSION = "__conversion__";

  private Lowered() {}

  /** Whether lowering made a node that takes feature maps in whatever layout they have. */
  public static boolean isConversion(Node node) {
    return node.attributes().containsKey(CONVERSION);
  }

  static Node conversion(Node node) {
    return node.with(CONVERSION, "1");
  }

  /** Whether a node picks values of feature maps, and so gives the same in their own dtype. */
  static boolean picks(Node node) {
    return Group.MAX_POOLING.has(node.op(), node.attributes())
        && PlainLayouts.isPlanar(node)
        && !node.flag("global_pool", false)
        && node.attributes().getOrDefault("pooling_convention", "valid").equals("valid")
        && !node.attributes().getOrDefault("layout", "").endsWith("C");
  }

  /** The convolution or the dense layer inside a fused node, or else the node itself. */
  static Node layer(Node node) {
    return Group.FUSED_CONVOLUTION.has(node.op())
        ? node.subgraphs().get(0).nodes().stream()
            .filter(n -> !n.isVariable())
            .findFirst()
            .orElse(node)
        : node;
  }

  /** Whether a node is a dense layer or a fused convolution that asks for a dtype. */
  static boolean asks(Node node, DType dtype) {
    return (Group.DENSE.has(node.op()) || Group.FUSED_CONVOLUTION.has(node.op()))
        && PrecisionNotes.asks(layer(node), dtype);
  }
}
