package dev.typedmx.internal.api.lowering;

import static dev.typedmx.internal.api.Operators.OP_CONVOLUTION;
import static dev.typedmx.internal.api.Operators.OP_ELEMWISE_ADD;
import static dev.typedmx.internal.api.Operators.OP_POOLING;
import static java.util.Objects.requireNonNull;

import dev.typedmx.internal.api.graph.PrecisionNotes;
import dev.typedmx.internal.api.graph.Tuples;
import dev.typedmx.internal.symbol.Graph;
import dev.typedmx.internal.symbol.Node;
import dev.typedmx.internal.symbol.Node.Entry;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * Computes only the pixels that are read. A 1 × 1 convolution with a stride skips most of its
 * input, so where only such layers read a result, the layers that make it take the stride. That
 * saves a tenth of a ResNet-50.
 */
final class EarlyStrides {
  /** Every so many rows and columns, from the first. */
  private record Stride(long rows, long columns) {
    static final Stride ONE = new Stride(1, 1);

    static Stride of(Node layer) {
      List<Long> given = Tuples.parse(layer.attributes().get("stride"));
      return given.size() == 2 ? new Stride(given.get(0), given.get(1)) : ONE;
    }

    Stride times(Stride other) {
      return new Stride(rows * other.rows, columns * other.columns);
    }

    String text() {
      return "(" + rows + "," + columns + ")";
    }
  }

  // Products of strides must stay far from overflow.
  private static final long LARGEST = 64;

  // What all the readers of a node need of it.
  private final Map<Node, Stride> needed = new HashMap<>();
  // The nodes of the new graph that give only that.
  private final Set<Node> thinned = new HashSet<>();

  private EarlyStrides(Graph graph) {
    graph.heads().forEach(head -> needed.put(head.node(), Stride.ONE));
    for (int at = graph.nodes().size() - 1; at >= 0; at--) {
      Node node = graph.nodes().get(at);
      for (int i = 0; i < node.inputs().size(); i++) {
        needed.merge(
            node.inputs().get(i).node(),
            i < mapsOf(node) ? read(node) : Stride.ONE,
            (a, b) -> a.equals(b) ? a : Stride.ONE);
      }
    }
  }

  static Graph of(Graph graph) {
    return graph.mapWithOriginals(new EarlyStrides(graph)::visit);
  }

  /** What a node needs of the feature maps that it takes. */
  private Stride read(Node node) {
    Stride wanted = requireNonNull(needed.get(node));
    if (!isConvolution(node)) {
      return FusedConvolutions.isPixelwise(node) ? wanted : Stride.ONE;
    }
    Stride both = wanted.times(Stride.of(node));
    boolean samples =
        Tuples.parse(node.attributes().get("kernel")).equals(List.of(1L, 1L))
            && Tuples.parse(node.attributes().get("pad")).stream().allMatch(pad -> pad == 0);
    return samples && isModest(both) ? both : Stride.ONE;
  }

  private Node visit(Node original, Node node) {
    Stride wanted = requireNonNull(needed.get(original));
    // Whether an input already lacks the pixels that this node would skip.
    boolean fed = node.inputs().stream().anyMatch(input -> thinned.contains(input.node()));
    Node result = node;
    if (isConvolution(node) && (fed || !wanted.equals(Stride.ONE))) {
      result = node.with("stride", (fed ? Stride.ONE : wanted.times(Stride.of(node))).text());
    } else if (fed) {
      for (int i = 0; i < mapsOf(node); i++) {
        Entry input = node.inputs().get(i);
        result = result.withInput(i, thinned.contains(input.node()) ? input : thin(input, wanted));
      }
    } else {
      return node;
    }
    if (!wanted.equals(Stride.ONE)) {
      thinned.add(result);
    }
    return result;
  }

  /** How many of a node's first inputs are feature maps. */
  private static int mapsOf(Node node) {
    return node.op().equals(OP_ELEMWISE_ADD.name()) ? 2 : 1;
  }

  private static boolean isConvolution(Node node) {
    return node.op().equals(OP_CONVOLUTION.name())
        && PlainLayouts.isPlanar(node)
        && !node.attributes().getOrDefault("layout", "").endsWith("C")
        && isModest(Stride.of(node));
  }

  private static boolean isModest(Stride stride) {
    return Math.min(stride.rows, stride.columns) > 0
        && Math.max(stride.rows, stride.columns) <= LARGEST;
  }

  private static Entry thin(Entry maps, Stride stride) {
    Map<String, String> attributes = new TreeMap<>(PrecisionNotes.of(maps));
    attributes.putAll(Map.of("kernel", "(1,1)", "pool_type", "max", "stride", stride.text()));
    return Node.call(OP_POOLING.name(), maps.node().name() + "_thin", attributes, maps).output();
  }
}
