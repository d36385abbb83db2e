package dev.typedmx.internal.api.lowering;

import static dev.typedmx.internal.api.Operators.OP_AMP_CAST;

import dev.typedmx.DType;
import dev.typedmx.internal.api.graph.PrecisionNotes;
import dev.typedmx.internal.symbol.Graph;
import dev.typedmx.internal.symbol.Node;
import dev.typedmx.internal.symbol.Node.Entry;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * Has the fused convolutions and the dense layers that ask for it compute in bfloat16. Their
 * weights are stored so, and in the float32 graph each passes through a cast.
 */
public final class Bfloat16Layers {
  // For each float32 result, the same in bfloat16.
  private final Map<Entry, Entry> narrow = new HashMap<>();
  // The results that were computed in bfloat16.
  private final Set<Node> widened = new HashSet<>();

  private Bfloat16Layers() {}

  /** What a float32 layer takes for a weight that is stored in bfloat16. */
  public static Entry widened(Entry weight) {
    return cast(weight, DType.FLOAT32).output();
  }

  /** Whether a node is like those that {@link #widened} makes. */
  public static boolean isWidenedWeight(Node node) {
    return node.op().equals(OP_AMP_CAST.name()) && node.inputs().get(0).node().isVariable();
  }

  /** The graph in which those layers take their weights as they are stored, for fusing. */
  public static Graph withStoredWeights(Graph graph) {
    return graph.map(
        node -> {
          Node layer = node;
          for (int i = 1; i < node.inputs().size(); i++) {
            Node source = node.inputs().get(i).node();
            if (PrecisionNotes.asks(node, DType.BFLOAT16)
                && source.op().equals(OP_AMP_CAST.name())) {
              layer = layer.withInput(i, source.inputs().get(0));
            }
          }
          return layer;
        });
  }

  /** Completes a graph that has stored weights and is fused. */
  public static Graph of(Graph fused) {
    return fused.map(new Bfloat16Layers()::visit);
  }

  private Node visit(Node node) {
    if (!Lowered.asks(node, DType.BFLOAT16)
        && !(Lowered.picks(node) && widened.contains(node.inputs().get(0).node()))) {
      return node;
    }
    Node layer = node.withInput(0, narrowed(node.inputs().get(0)));
    if (node.flag("with_sum", false)) {
      int last = node.inputs().size() - 1;
      layer = layer.withInput(last, narrowed(node.inputs().get(last)));
    }
    Node result = Lowered.conversion(cast(layer.output(), DType.FLOAT32));
    narrow.put(result.output(), layer.output());
    widened.add(result);
    return result;
  }

  private Entry narrowed(Entry reals) {
    return narrow.computeIfAbsent(
        reals, key -> Lowered.conversion(cast(reals, DType.BFLOAT16)).output());
  }

  private static Node cast(Entry source, DType dtype) {
    String name = source.node().name() + "_" + dtype.numpyName();
    return Node.call(OP_AMP_CAST.name(), name, Map.of("dtype", dtype.numpyName()), source);
  }
}
