package dev.typedmx.internal.api.graph;

import static dev.typedmx.internal.api.Operators.OP_DIV_SCALAR;
import static dev.typedmx.internal.api.Operators.OP_FULL;
import static dev.typedmx.internal.api.Operators.OP_GROUP_NORM;
import static dev.typedmx.internal.api.Operators.OP_PAD;
import static dev.typedmx.internal.api.Operators.OP_POOLING;
import static dev.typedmx.internal.api.Operators.OP_RESHAPE;
import static dev.typedmx.internal.api.Operators.OP_RESHAPE_LIKE;

import dev.typedmx.internal.api.Operators.Group;
import dev.typedmx.internal.api.Operators.Successor;
import dev.typedmx.internal.registry.Registry;
import dev.typedmx.internal.symbol.Node;
import dev.typedmx.internal.symbol.SymbolFile;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Says in the library's terms, under NumPy's shapes, exactly what an older node meant. */
final class Upgrades {
  private static final Map<String, String> VALUE_KEYS =
      Map.of("0", "int_value", "1", "uint_value", "2", "double_value");
  private static final int DTYPES_NEEDED_SINCE = 20000;

  private static final int OPTIONAL_AXES_SINCE = 905;
  private static final int CHANNEL_SCALES_SINCE = 20000;

  private final SymbolFile file;
  private final Set<String> operators;

  /** The operators are those that the library has. */
  Upgrades(SymbolFile file, Set<String> operators) {
    this.file = file;
    this.operators = operators;
  }

  Node apply(Node node) {
    String op = node.op();
    Successor successor = Successor.OF.get(op);
    if (successor != null) {
      return succeeding(
          node.withOp(successor.operator()).without(successor.dropped().toArray(String[]::new)));
    }
    if (Group.ONCE_FLOAT32.has(op)
        && file.version() < DTYPES_NEEDED_SINCE
        && !node.attributes().containsKey("dtype")) {
      return apply(node.with("dtype", "float32"));
    }
    if (node.isVariable() || Group.FILLS_OPEN_SHAPE.has(op)) {
      return file.numpyShapes()
          ? node
          : unknownForZero(node, node.isVariable() ? "__shape__" : "shape");
    }
    if (op.startsWith("_np_") && !operators.contains(op)) {
      String moved = "_npi_" + op.substring("_np_".length());
      return operators.contains(moved) ? node.withOp(moved) : node;
    }
    // MXNet 2.0 writes this default, and 1.9 has no such parameter.
    if (op.equals(OP_POOLING.name()) && "None".equals(node.attributes().get("output_size"))) {
      return node.without("output_size");
    }
    if (op.equals(OP_GROUP_NORM.name()) && file.version() < CHANNEL_SCALES_SINCE) {
      return groupNorm(node);
    }
    if (Group.ARG_EXTREME.has(op)
        && file.version() < OPTIONAL_AXES_SINCE
        && "-1".equals(node.attributes().get("axis"))) {
      return node.without("axis");
    }
    return node.withOp(Registry.registeredName(op));
  }

  /** Two successors need more than their names to mean what the old operators did. */
  private Node succeeding(Node node) {
    if (node.op().equals(OP_FULL.name())) {
      return apply(withOneValue(node));
    }
    return node.op().equals(OP_POOLING.name()) ? pooling(node) : node;
  }

  /** MXNet 2.0 writes three values and says which counts, where 1.9 takes one double. */
  private static Node withOneValue(Node fill) {
    String key = VALUE_KEYS.get(fill.attributes().getOrDefault("value_type", ""));
    String value = key == null ? null : fill.attributes().get(key);
    // A double may not hold a longer integer, so such a node is left to be refused.
    if (value == null || (!"double_value".equals(key) && !value.matches("-?\\d{1,15}"))) {
      return fill;
    }
    return fill.without("value_type", "int_value", "uint_value", "double_value")
        .with("value", value);
  }

  /** The first state of a recurrent network has such a 0 for its batch size. */
  private static Node unknownForZero(Node node, String key) {
    List<Long> extents = Tuples.parse(node.attributes().get(key));
    if (extents.isEmpty()) {
      return "()".equals(node.attributes().get(key)) ? node.without(key) : node;
    }
    return node.with(key, extents.stream().map(n -> n == 0 ? -1 : n).toList().toString());
  }

  /** The old operator scaled and shifted each group, as the new one does each channel. */
  private static Node groupNorm(Node node) {
    if (node.inputs().isEmpty() || node.flag("output_mean_var", false)) {
      return node;
    }
    Node.Entry data = node.inputs().get(0);
    String shape = "(0," + node.attributes().getOrDefault("num_groups", "1") + ",-1)";
    Node groups =
        Node.call(OP_RESHAPE.name(), node.name() + "_groups", Map.of("shape", shape), data);
    Node scaled = node.withName(node.name() + "_scaled").withInput(0, groups.output());
    return Node.call(OP_RESHAPE_LIKE.name(), node.name(), Map.of(), scaled.output(), data);
  }

  /** The old operator took a maximum over padding of zeros, and divided by the whole window. */
  private static Node pooling(Node node) {
    if (node.flag("global_pool", false) || node.inputs().size() != 1) {
      return node.without("pad", "stride");
    }
    List<Long> pad = Tuples.parse(node.attributes().get("pad"));
    List<Long> kernel = Tuples.parse(node.attributes().get("kernel"));
    String type = node.attributes().getOrDefault("pool_type", "max");
    if (type.equals("avg") && kernel.size() == 2) {
      Node sum = node.with("pool_type", "sum").withName(node.name() + "_sum");
      String window = Long.toString(kernel.get(0) * kernel.get(1));
      return Node.call(OP_DIV_SCALAR.name(), node.name(), Map.of("scalar", window), sum.output());
    }
    if (type.equals("max") && pad.size() == 2 && !pad.equals(List.of(0L, 0L))) {
      String widths =
          List.of(0, 0, 0, 0, pad.get(0), pad.get(0), pad.get(1), pad.get(1)).toString();
      Map<String, String> zeros = Map.of("mode", "constant", "pad_width", widths);
      Node padded = Node.call(OP_PAD.name(), node.name() + "_pad", zeros, node.inputs().get(0));
      return node.without("pad").withInput(0, padded.output());
    }
    return node;
  }
}
