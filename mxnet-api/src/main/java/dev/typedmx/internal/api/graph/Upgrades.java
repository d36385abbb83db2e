package dev.typedmx.internal.api.graph;

import static dev.typedmx.internal.api.Operators.OP_DIV_SCALAR;
import static dev.typedmx.internal.api.Operators.OP_FULL;
import static dev.typedmx.internal.api.Operators.OP_GROUP_NORM;
import static dev.typedmx.internal.api.Operators.OP_LINSPACE;
import static dev.typedmx.internal.api.Operators.OP_PAD;
import static dev.typedmx.internal.api.Operators.OP_POOLING;
import static dev.typedmx.internal.api.Operators.OP_RESHAPE;

import dev.typedmx.internal.api.ApiLine;
import dev.typedmx.internal.api.Operators.Group;
import dev.typedmx.internal.registry.Registry;
import dev.typedmx.internal.symbol.Graph;
import dev.typedmx.internal.symbol.GraphException;
import dev.typedmx.internal.symbol.Node;
import dev.typedmx.internal.symbol.SymbolFile;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Says in the library's terms, under NumPy's shapes, exactly what another version's graph meant.
 */
final class Upgrades {
  private static final int VERSION_2 = 20000;
  // MXNet 2.0 writes a number three times, and says which counts.
  private static final Map<String, String> KINDS_OF_NUMBER =
      Map.of("0", "int", "1", "uint", "2", "double");

  private final SymbolFile file;
  private final Set<String> operators;

  /** The operators are those that the library has. */
  Upgrades(SymbolFile file, Set<String> operators) {
    this.file = file;
    this.operators = operators;
  }

  /** The subgraphs that remain are left as they are. */
  Graph apply(Graph graph) {
    return Splice.all(Unfusing.of(graph), this::apply);
  }

  private Splice apply(Node written) {
    Node node =
        Successors.of(written, file.version())
            .map(successor -> succeeding(written.op(), successor))
            .orElseGet(() -> written.withOp(registered(written.op())));
    boolean newer = file.version() >= VERSION_2;
    boolean foreign = newer != (ApiLine.GRAPH_VERSION >= VERSION_2);
    if (foreign && Group.FORMULA_CHANGED.has(node.op())) {
      throw new UncheckedIOException(
          new GraphException(
              "%s has another formula in this MXNet than in the one that wrote it. Use %s."
                  .formatted(node, newer ? "mxnet-api" : "mxnet-api-1.9")));
    }
    if (node.op().equals(OP_GROUP_NORM.name()) && node.inputs().size() == 3) {
      if (!newer) {
        return GroupNorms.byGroup(node);
      }
      // An export would mark the node as one of the older kind.
      return foreign ? GroupNorms.byChannel(node) : Splice.of(node);
    }
    if (node.op().equals(OP_RESHAPE.name())) {
      return Splice.of(withoutTargetShape(node));
    }
    return Splice.of(file.numpyShapes() ? node : ClassicShapes.restate(node));
  }

  private String registered(String op) {
    if (op.startsWith("_np_") && !operators.contains(op)) {
      String moved = "_npi_" + op.substring("_np_".length());
      return operators.contains(moved) ? moved : op;
    }
    return Registry.registeredName(op);
  }

  /** Some successors need more than their entries to mean what another operator did. */
  private static Node succeeding(String written, Node node) {
    if (node.op().equals(written)) {
      return node;
    }
    if (node.op().equals(OP_FULL.name())) {
      return withOneNumber(node, "value", "#_value").without("value_type");
    }
    if (node.op().equals(OP_LINSPACE.name())) {
      return withOneNumber(withOneNumber(node, "start", "start_#"), "stop", "stop_#")
          .without("value_type");
    }
    return node.op().equals(OP_POOLING.name()) ? pooling(node) : node;
  }

  /** MXNet 1.9 takes one double. The spelling has # for the kind. */
  private static Node withOneNumber(Node node, String parameter, String spelling) {
    String kind = KINDS_OF_NUMBER.get(node.attributes().getOrDefault("value_type", "0"));
    String value = kind == null ? null : node.attributes().get(spelling.replace("#", kind));
    // A double may not hold a longer integer, so such a node is left to be refused.
    if (value == null || (!"double".equals(kind) && !value.matches("-?\\d{1,15}"))) {
      return node;
    }
    String[] spellings =
        KINDS_OF_NUMBER.values().stream().map(k -> spelling.replace("#", k)).toArray(String[]::new);
    return node.without(spellings).with(parameter, value);
  }

  /** The older parameter has 0 for the extent to work out, and counts only where shape is empty. */
  private static Node withoutTargetShape(Node node) {
    List<Long> shape = new ArrayList<>(Tuples.parse(node.attributes().get("target_shape")));
    if (shape.isEmpty() || !Tuples.parse(node.attributes().get("shape")).isEmpty()) {
      return node.without("target_shape", "keep_highest");
    }
    shape.replaceAll(extent -> extent == 0 ? -1 : extent);
    if (node.flag("keep_highest", false)) {
      shape.set(0, 0L);
    }
    return node.without("target_shape", "keep_highest", "reverse").with("shape", shape.toString());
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
