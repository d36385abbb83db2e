package dev.typedmx.internal.api.lowering;

import static dev.typedmx.internal.api.Operators.OP_ACTIVATION;
import static dev.typedmx.internal.api.Operators.OP_BATCH_NORM;
import static dev.typedmx.internal.api.Operators.OP_CLIP;
import static dev.typedmx.internal.api.Operators.OP_CONVOLUTION;
import static dev.typedmx.internal.api.Operators.OP_COPY;
import static dev.typedmx.internal.api.Operators.OP_ELEMWISE_ADD;
import static dev.typedmx.internal.api.Operators.OP_RELU;

import dev.typedmx.DType;
import dev.typedmx.internal.api.Operators.Group;
import dev.typedmx.internal.api.graph.PrecisionNotes;
import dev.typedmx.internal.api.graph.Tuples;
import dev.typedmx.internal.symbol.Graph;
import dev.typedmx.internal.symbol.Node;
import dev.typedmx.internal.symbol.Node.Entry;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Merges each convolution with the normalization, the sum and the rectifier that follow it, into
 * oneDNN's one operator. The library's own pass miswires shared operands, and merges layers that
 * the operator cannot compute.
 */
public final class FusedConvolutions {
  private static final String FUSED = Group.FUSED_CONVOLUTION.operators().get(0);

  /** What a node adds to a convolution, in the only order that the operator has. */
  private enum Role {
    CONVOLUTION,
    NORMALIZATION,
    SUM,
    RECTIFIER
  }

  /**
   * A convolution and the nodes that it has absorbed.
   *
   * @param inputs those from outside, in the order of the variables inside
   * @param inside the last of the nodes, on those variables
   */
  private record Chain(Role last, List<Entry> inputs, Node inside, Map<String, String> flags) {}

  private final Set<String> parameters;
  private final Map<Entry, Integer> uses;
  private final Map<Node, Chain> chains = new HashMap<>();
  private boolean gains;

  private FusedConvolutions(Graph graph, Set<String> parameters) {
    this.parameters = parameters;
    this.uses = graph.uses();
  }

  /** The merged graph, if any convolution has a layer to absorb or asks for a lower precision. */
  public static Optional<Graph> of(Graph graph, Set<String> parameters) {
    Graph thinned = EarlyStrides.of(graph);
    FusedConvolutions fusion = new FusedConvolutions(thinned, parameters);
    Graph fused = thinned.mapWithOriginals(fusion::visit);
    return fusion.gains ? Optional.of(fused) : Optional.empty();
  }

  private Node visit(Node original, Node node) {
    Role role = role(node);
    // Only a sum's further input is not a weight.
    if (role != Role.SUM && !hasFixedWeights(node)) {
      return node;
    } else if (role == Role.CONVOLUTION) {
      gains |= PrecisionNotes.asksForLess(node);
      return merged(node, role, new Chain(role, List.of(), node, Map.of()), -1);
    }
    for (int i = 0; role != null && i < (role == Role.SUM ? 2 : 1); i++) {
      Chain chain = chains.get(node.inputs().get(i).node());
      if (chain != null
          && chain.last().compareTo(role) < 0
          && !(chain.last() == Role.SUM && isClippedInt8(node, node.inputs().get(i).node()))
          && uses.getOrDefault(original.inputs().get(i), 0) == 1) {
        gains = true;
        return merged(node, role, chain, i);
      }
    }
    return node;
  }

  /** After a sum, the operator does not scale the bound to its integers. */
  private static boolean isClippedInt8(Node node, Node fused) {
    return node.op().equals(OP_CLIP.name()) && Lowered.asks(fused, DType.INT8);
  }

  /** Whether each pixel of a node's result comes from that pixel of its feature maps alone. */
  static boolean isPixelwise(Node node) {
    Role role = role(node);
    return role != null && role != Role.CONVOLUTION;
  }

  private static @Nullable Role role(Node node) {
    Map<String, String> attributes = node.attributes();
    if (node.op().equals(OP_CONVOLUTION.name())) {
      return Tuples.parse(attributes.get("kernel")).size() >= 2
              && !attributes.getOrDefault("layout", "").endsWith("C")
          ? Role.CONVOLUTION
          : null;
    }
    if (node.op().equals(OP_BATCH_NORM.name())) {
      return attributes.getOrDefault("axis", "1").equals("1") && node.outputs().size() == 1
          ? Role.NORMALIZATION
          : null;
    }
    if (node.op().equals(OP_ELEMWISE_ADD.name())) {
      return Role.SUM;
    }
    return isRectifier(node) ? Role.RECTIFIER : null;
  }

  private static boolean isRectifier(Node node) {
    Map<String, String> attributes = node.attributes();
    return Group.FUSIBLE_RECTIFIER.has(node.op(), attributes)
        || (node.op().equals(OP_CLIP.name())
            && attributes.getOrDefault("a_min", "").matches("0(\\.0*)?")
            && attributes.getOrDefault("a_max", "").matches("[1-9]\\d{0,3}(\\.\\d*)?"));
  }

  /** Whether the last node of a chain is a rectifier with no slope below 0. */
  static boolean isNeverNegative(Node last) {
    return isRectifier(last) && !last.attributes().getOrDefault("act_type", "").equals("leaky");
  }

  /** A plain ReLU in a rectifier's place, as the fused operator knows it. */
  static Node asActivation(Node rectifier) {
    return rectifier
        .without("a_min", "a_max")
        .withOp(OP_ACTIVATION.name())
        .with("act_type", "relu");
  }

  /** The node behind an input, or behind the copy that keeps it from being overwritten. */
  public static Node uncopied(Entry input) {
    return input.node().op().equals(OP_COPY.name())
        ? input.node().inputs().get(0).node()
        : input.node();
  }

  /** The operator keeps what it derived from the weights of its first run. */
  private boolean hasFixedWeights(Node layer) {
    return layer.inputs().stream()
        .skip(1)
        .map(FusedConvolutions::uncopied)
        .allMatch(source -> source.isVariable() && parameters.contains(source.name()));
  }

  /** The operator for a chain and one more node, whose input at some position is the chain. */
  private Node merged(Node node, Role role, Chain chain, int position) {
    List<Entry> inputs = new ArrayList<>(chain.inputs());
    List<Entry> inner =
        new ArrayList<>(position < 0 ? List.of() : List.of(chain.inside().output()));
    for (int i = 0; i < node.inputs().size(); i++) {
      if (i != position) {
        Entry input = node.inputs().get(i);
        Entry variable = Node.variable("input" + inputs.size(), Map.of()).output();
        // A copy inside keeps the statistics read-only too, and is never made.
        boolean copied = role == Role.NORMALIZATION && !input.node().isVariable();
        inner.add(copied ? input.node().withInput(0, variable).output() : variable);
        inputs.add(copied ? uncopied(input).output() : input);
      }
    }
    Map<String, String> flags = new TreeMap<>(chain.flags());
    switch (role) {
      case CONVOLUTION -> {}
      case NORMALIZATION -> flags.put("with_bn", "true");
      case SUM -> flags.put("with_sum", "true");
      case RECTIFIER ->
          flags.put(chain.last() == Role.SUM ? "with_postsum_act" : "with_act", "true");
    }
    Node inside = (node.op().equals(OP_RELU.name()) ? asActivation(node) : node).withInputs(inner);
    Map<String, String> noted = new TreeMap<>(flags);
    noted.putAll(PrecisionNotes.of(node.output()));
    Node fused = Node.enclosing(FUSED, node.name(), noted, inputs, new Graph(inside.outputs()));
    chains.put(fused, new Chain(role, inputs, inside, flags));
    return fused;
  }
}
