package dev.typedmx.internal.api.graph;

import static dev.typedmx.internal.api.Operators.OP_BATCH_DOT;
import static dev.typedmx.internal.api.Operators.OP_COPY;
import static dev.typedmx.internal.api.Operators.OP_RESHAPE;
import static dev.typedmx.internal.api.Operators.OP_SLICE_CHANNEL;
import static dev.typedmx.internal.api.Operators.OP_TRANSPOSE;

import dev.typedmx.internal.api.Operators.Group;
import dev.typedmx.internal.symbol.Graph;
import dev.typedmx.internal.symbol.GraphException;
import dev.typedmx.internal.symbol.Node;
import dev.typedmx.internal.symbol.Node.Entry;
import java.io.UncheckedIOException;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/**
 * Puts back the layers that Python fused, unless it also quantized them. They then run on either
 * line, with their guards and gradients.
 */
final class Unfusing {
  private static final Map<String, String> SWAP_HEADS_AND_STEPS = Map.of("axes", "(0,2,1,3)");

  // The thirds of what a layer of attention projects its input to.
  private static final int QUERIES = 0;
  private static final int KEYS = 1;
  private static final int VALUES = 2;

  private Unfusing() {}

  static Graph of(Graph graph) {
    return Splice.all(graph, Unfusing::unfused);
  }

  /** A malformed node stays, for the checks to describe. */
  private static Splice unfused(Node node) {
    if (node.flag("quantized", false)) {
      if (Group.ATTENTION_VALUES.has(node.op())) {
        throw fault(
            node
                + " is quantized attention, whose kernel reads memory that it has freed."
                + " Exclude it from quantization.");
      }
      return Splice.of(node);
    }
    if (node.subgraphs().size() == 1 && Group.STANDS_FOR_SUBGRAPH.has(node.op())) {
      Graph inside = of(node.subgraphs().get(0));
      long variables = inside.nodes().stream().filter(Node::isVariable).count();
      return variables == node.inputs().size() ? inlined(node, inside) : Splice.of(node);
    }
    if (Group.ATTENTION_SCORES.has(node.op()) && isAttention(node, 1)) {
      return Splice.of(scores(node));
    }
    return Splice.of(
        Group.ATTENTION_VALUES.has(node.op()) && isAttention(node, 2) ? values(node) : node);
  }

  private static Splice inlined(Node fused, Graph inside) {
    Iterator<Entry> inputs = fused.inputs().iterator();
    boolean single = inside.heads().size() == 1;
    // An output keeps its name. A fused operator's goes to its last layer, where a copy is costly.
    boolean renames = single && !Group.PLAIN_SUBGRAPH.has(fused.op());
    Node last = renames ? inside.heads().get(0).node() : null;
    Iterator<Node> originals = inside.nodes().iterator();
    List<Entry> heads =
        Splice.all(
                inside,
                node -> {
                  boolean named = originals.next().equals(last);
                  if (node.isVariable()) {
                    Entry input = inputs.next();
                    return index -> input;
                  }
                  return Splice.of(named ? node.withName(fused.name()) : node);
                })
            .heads();
    List<Entry> outputs =
        single && !renames
            ? Node.call(OP_COPY.name(), fused.name(), Map.of(), heads.get(0)).outputs()
            : heads;
    return index -> {
      if (index >= outputs.size()) {
        throw fault(
            "the graph uses output %s of %s, which has only %s, counted from 0"
                .formatted(index, fused, outputs.size()));
      }
      return outputs.get(index);
    };
  }

  private static UncheckedIOException fault(String problem) {
    return new UncheckedIOException(new GraphException(problem));
  }

  private static boolean isAttention(Node node, int inputs) {
    return node.inputs().size() == inputs && Tuples.single(node, "heads") > 0;
  }

  /** Of shape (batch, heads, steps, steps). */
  private static Node scores(Node fused) {
    Node thirds = thirds(fused, fused.inputs().get(0));
    return Node.call(
        OP_BATCH_DOT.name(),
        fused.name(),
        Map.of("transpose_b", "True"),
        byHead(fused, thirds, QUERIES),
        byHead(fused, thirds, KEYS));
  }

  /** Of shape (batch, steps, features). */
  private static Node values(Node fused) {
    String name = fused.name();
    Entry values = byHead(fused, thirds(fused, fused.inputs().get(1)), VALUES);
    Node sums =
        Node.call(OP_BATCH_DOT.name(), name + "_sums", Map.of(), fused.inputs().get(0), values);
    Node byStep =
        Node.call(OP_TRANSPOSE.name(), name + "_steps", SWAP_HEADS_AND_STEPS, sums.output());
    return Node.call(OP_RESHAPE.name(), name, Map.of("shape", "(0,0,-1)"), byStep.output());
  }

  private static Node thirds(Node fused, Entry projected) {
    Map<String, String> lastAxis = Map.of("num_outputs", "3", "axis", "2");
    return Node.call(OP_SLICE_CHANNEL.name(), fused.name() + "_thirds", lastAxis, projected);
  }

  /** Of shape (batch, heads, steps, features of a head). */
  private static Entry byHead(Node fused, Node thirds, int third) {
    String name = fused.name() + "_third" + third;
    Map<String, String> shape = Map.of("shape", "(0,0," + Tuples.single(fused, "heads") + ",-1)");
    Node heads = Node.call(OP_RESHAPE.name(), name + "_heads", shape, new Entry(thirds, third));
    return Node.call(OP_TRANSPOSE.name(), name, SWAP_HEADS_AND_STEPS, heads.output()).output();
  }
}
