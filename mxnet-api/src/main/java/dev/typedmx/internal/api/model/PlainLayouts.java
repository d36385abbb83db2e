package dev.typedmx.internal.api.model;

import static java.util.stream.Collectors.toSet;

import dev.typedmx.internal.api.graph.Graph;
import dev.typedmx.internal.api.graph.Node;
import dev.typedmx.internal.api.graph.Node.Entry;
import dev.typedmx.internal.api.graph.Tuples;
import java.util.HashSet;
import java.util.Iterator;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/**
 * Convolutions leave their results in oneDNN's blocked layouts. Arithmetic that broadcasts, as in a
 * squeeze-and-excitation block, fails when it is run in place on one of those. This copies such
 * operands to the plain layout first. It leaves alone the sum of two feature maps, which is worth
 * fusing.
 */
final class PlainLayouts {
  private static final Pattern ARITHMETIC =
      Pattern.compile("broadcast_(add|sub|mul|div)|_npi_(add|subtract|multiply|true_divide)");
  private static final Pattern BLOCKS =
      Pattern.compile("(Con|Decon)volution|_sg_(one|mkl)dnn_conv");
  // They either have oneDNN kernels, or may be run in place.
  private static final Pattern KEEPS_LAYOUT =
      Pattern.compile(
          ".*(BatchNorm|Pooling|_scalar|relu|sigmoid|tanh|softmax|copy).*|elemwise_.*|add_n"
              + "|Activation|LeakyReLU|LRN|Concat|_npi_concatenate|Dropout|BlockGrad|Cast|clip");
  private static final Pattern REDUCES =
      Pattern.compile("(_npi_)?(mean|sum|max)|_contrib_AdaptiveAvgPooling2D");

  private final Set<Node> blocked = new HashSet<>();

  /** Results that have had an axis reduced, and so are likely to be broadcast. */
  private final Set<Node> reduced = new HashSet<>();

  private PlainLayouts() {}

  static Graph whereNeeded(Graph graph) {
    return graph.map(new PlainLayouts()::visit);
  }

  /**
   * The graph with sums of feature maps that refuse to broadcast, if it has any. Few do broadcast,
   * and the operator that can is ten times slower than the rest of a residual network.
   */
  static Optional<Graph> withEvenSums(Graph runnable) {
    return withSums(runnable, sum -> sum.withOp("elemwise_add"));
  }

  /** The graph for inputs with which those sums do broadcast. */
  static Graph withBroadcastSums(Graph runnable) {
    return withSums(runnable, sum -> sum.withInput(0, copied(sum, 0)).withInput(1, copied(sum, 1)))
        .orElse(runnable);
  }

  private static Optional<Graph> withSums(Graph runnable, UnaryOperator<Node> change) {
    PlainLayouts layouts = new PlainLayouts();
    runnable.nodes().forEach(layouts::classify);
    Set<Node> sums = runnable.nodes().stream().filter(layouts::joinsFeatureMaps).collect(toSet());
    Iterator<Node> originals = runnable.nodes().iterator();
    return sums.isEmpty()
        ? Optional.empty()
        : Optional.of(
            runnable.map(node -> sums.contains(originals.next()) ? change.apply(node) : node));
  }

  private Node visit(Node original) {
    if (original.op().equals("BatchNorm") && !blocked.contains(original.inputs().get(0).node())) {
      return onFourAxes(original);
    }
    boolean arithmetic = ARITHMETIC.matcher(original.op()).matches();
    Node node =
        arithmetic && !joinsFeatureMaps(original)
            ? original.withInput(0, plain(original, 0)).withInput(1, plain(original, 1))
            : original;
    classify(node);
    return node;
  }

  private void classify(Node node) {
    boolean arithmetic = ARITHMETIC.matcher(node.op()).matches();
    boolean keepsLayout = arithmetic || KEEPS_LAYOUT.matcher(node.op()).matches();
    if (BLOCKS.matcher(node.op()).matches()
        || (keepsLayout && node.inputs().stream().anyMatch(in -> blocked.contains(in.node())))) {
      blocked.add(node);
    }
    if (REDUCES.matcher(node.op()).matches()
        || node.flag("global_pool", false)
        || Tuples.single(node, "num_filter") == 1
        || (!arithmetic
            && !node.inputs().isEmpty()
            && reduced.contains(node.inputs().get(0).node()))) {
      reduced.add(node);
    }
  }

  /**
   * On other than four axes the kernel writes through a view. That crashes if oneDNN hands it the
   * primitive that it made for feature maps of one pixel, with as many rows and channels.
   */
  static Node onFourAxes(Node norm) {
    if (!norm.attributes().getOrDefault("axis", "1").equals("1")
        || norm.signature().outputs().size() > 1) {
      return norm;
    }
    Entry data = norm.inputs().get(0);
    Node maps = Node.call("Reshape", norm.name() + "_maps", Map.of("shape", "(0,0,-1,1)"), data);
    Entry normalized = norm.withInput(0, maps.output()).output();
    return Node.call("reshape_like", norm.name() + "_back", Map.of(), normalized, data);
  }

  private boolean joinsFeatureMaps(Node node) {
    return node.op().equals("_npi_add")
        && node.inputs().stream()
            .allMatch(in -> blocked.contains(in.node()) && !reduced.contains(in.node()));
  }

  /** Unlike the copying operators, this one is neither skipped nor run in place. */
  static Node plainCopy(String name, Entry operand) {
    return Node.call("broadcast_like", name, Map.of(), operand, operand);
  }

  private Entry plain(Node node, int position) {
    Entry operand = node.inputs().get(position);
    return blocked.contains(operand.node()) ? copied(node, position) : operand;
  }

  private static Entry copied(Node node, int position) {
    return plainCopy(node.name() + "_plain", node.inputs().get(position)).output();
  }
}
