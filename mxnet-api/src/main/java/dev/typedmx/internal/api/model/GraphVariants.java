package dev.typedmx.internal.api.model;

import static dev.typedmx.internal.api.Operators.OP_ELEMWISE_ADD;
import static dev.typedmx.internal.api.Operators.OP_RELU;

import dev.typedmx.internal.api.Operators.Group;
import dev.typedmx.internal.api.graph.GraphWriter;
import dev.typedmx.internal.api.graph.PrecisionNotes;
import dev.typedmx.internal.api.graph.Traits;
import dev.typedmx.internal.api.layers.OneDnn;
import dev.typedmx.internal.api.lowering.Bfloat16Layers;
import dev.typedmx.internal.api.lowering.FusedConvolutions;
import dev.typedmx.internal.api.lowering.Int8Layers;
import dev.typedmx.internal.api.lowering.MatrixProducts;
import dev.typedmx.internal.api.lowering.PlainLayouts;
import dev.typedmx.internal.api.lowering.Rewrites;
import dev.typedmx.internal.symbol.Graph;
import dev.typedmx.internal.symbol.Node;
import dev.typedmx.spi.Trait;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The graphs that a network predicts with. Each has the further output of {@link FiniteChecks}.
 *
 * @param plain is the general one
 * @param copying copies its inputs first, which is quicker in a plan for small inputs
 * @param fused is for a plan, if fusion gains anything
 * @param lowered takes the place of those, if the graph asks for a lower precision
 */
record GraphVariants(
    Variant plain, Variant copying, @Nullable Variant fused, @Nullable Variant lowered) {
  /**
   * A graph as the library takes it.
   *
   * @param weights the variables that it may leave in a blocked layout
   * @param trusted the parameters that it takes to be finite
   */
  record Variant(String json, Set<String> weights, Set<String> trusted) {
    static Variant of(Graph checked, Set<String> trusted) {
      Graph runnable = Rewrites.runnable(checked);
      return new Variant(GraphWriter.json(runnable), PlainLayouts.weights(runnable), trusted);
    }
  }

  /** The variants for inputs with which some sums and products of the graph do not broadcast. */
  static GraphVariants of(Network network, Set<Node> even) {
    Graph graph = Rewrites.readOnly(withQuickKernels(network.served, even));
    Set<String> parameters = network.arrays.keySet();
    // A graph that cannot run call by call has nothing to turn to if a check fails.
    boolean checkable = graph.nodes().stream().noneMatch(Interpreter::cannotCall);
    Function<Graph, Variant> variant =
        g -> {
          FiniteChecks checks =
              checkable ? FiniteChecks.of(g, parameters) : new FiniteChecks(g, Set.of());
          return Variant.of(checks.graph(), checks.trusted());
        };
    Variant plain = variant.apply(graph);
    Graph copying = Rewrites.withInputCopies(graph, parameters);
    boolean lowers = checkable && OneDnn.isEnabled() && PrecisionNotes.areIn(graph);
    return new GraphVariants(
        plain,
        copying.nodes().size() == graph.nodes().size() ? plain : variant.apply(copying),
        Fusion.ENABLED && checkable && !lowers
            ? FusedConvolutions.of(graph, parameters).map(variant).orElse(null)
            : null,
        lowers ? lowered(Int8Layers.sparingNarrowLayers(graph, network.arrays), parameters) : null);
  }

  /** The parameters that any of these variants takes to be finite. */
  Set<String> trusted() {
    return Stream.of(plain, fused, lowered)
        .filter(Objects::nonNull)
        .flatMap(variant -> variant.trusted().stream())
        .collect(Collectors.toSet());
  }

  private static Variant lowered(Graph graph, Set<String> parameters) {
    Graph stored = Bfloat16Layers.withStoredWeights(graph);
    FiniteChecks checks =
        FiniteChecks.of(FusedConvolutions.of(stored, parameters).orElse(stored), parameters);
    return Variant.of(Bfloat16Layers.of(Int8Layers.of(checks.graph())), checks.trusted());
  }

  /** The operators that can broadcast take no blocked layout, and multiply slowly. */
  private static Graph withQuickKernels(Graph graph, Set<Node> even) {
    Set<Node> maps = featureMaps(graph, even);
    return graph.mapWithOriginals(
        (was, node) -> {
          if (even.contains(was) && !Group.BROADCAST_SUM.has(node.op())) {
            return MatrixProducts.of(node);
          } else if (maps.contains(was)) {
            return even.contains(was) ? node.withOp(OP_ELEMWISE_ADD.name()) : node;
          }
          // Here the kernel that keeps NaN is as quick as a check.
          return Rewrites.isRelu(node) ? node.withOp(OP_RELU.name()).without("act_type") : node;
        });
  }

  /** The results of 2-D convolutions, and what the layers that take those make of them. */
  private static Set<Node> featureMaps(Graph graph, Set<Node> even) {
    Set<Node> maps = new HashSet<>();
    for (Node node : graph.nodes()) {
      boolean adds =
          Group.BROADCAST_SUM.has(node.op())
              && even.contains(node)
              && node.inputs().stream().allMatch(in -> maps.contains(in.node()));
      boolean passesOn =
          Traits.has(node, Trait.TAKES_BLOCKED) && maps.contains(node.inputs().get(0).node());
      boolean makes = Traits.has(node, Trait.BLOCKS_RESULT) && PlainLayouts.isPlanar(node);
      if (adds || makes || (passesOn && !node.flag("global_pool", false))) {
        maps.add(node);
      }
    }
    return maps;
  }
}
