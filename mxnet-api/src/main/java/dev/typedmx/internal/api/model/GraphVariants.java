package dev.typedmx.internal.api.model;

import static dev.typedmx.internal.api.Operators.OP_ELEMWISE_ADD;
import static dev.typedmx.internal.api.Operators.OP_RELU;

import dev.typedmx.internal.api.Operators.Group;
import dev.typedmx.internal.api.graph.GraphWriter;
import dev.typedmx.internal.symbol.Graph;
import dev.typedmx.internal.symbol.Node;
import dev.typedmx.spi.Trait;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The graphs that a network predicts with. Each has the further outputs of {@link FiniteChecks}.
 *
 * @param plain takes any layout of inputs
 * @param copying copies its inputs first, which is quicker in a plan for small inputs
 * @param fused is for a plan, if fusion gains anything
 * @param fallback is for inputs that these refuse, if they are not the last resort
 */
record GraphVariants(
    Variant plain, Variant copying, @Nullable Variant fused, @Nullable GraphVariants fallback) {

  /**
   * A graph as the library takes it.
   *
   * @param weights the variables that it may leave in a blocked layout
   * @param trusted the parameters that it takes to be finite
   */
  record Variant(String json, Set<String> weights, Set<String> trusted) {
    static Variant of(FiniteChecks checked) {
      Graph runnable = Rewrites.runnable(checked.graph());
      return new Variant(
          GraphWriter.json(runnable), PlainLayouts.weights(runnable), checked.trusted());
    }
  }

  /**
   * Few sums of feature maps broadcast, and the operator that can takes no blocked layout. So the
   * first choice has the one that cannot.
   */
  static GraphVariants of(Network network) {
    Graph readOnly = Rewrites.readOnly(network.served);
    Set<Node> maps = featureMaps(readOnly);
    Set<String> parameters = network.arrays.keySet();
    Function<Boolean, Graph> graph =
        evenSums ->
            readOnly.mapWithOriginals(
                (was, node) -> {
                  if (!maps.contains(was)) {
                    // Here the kernel that keeps NaN is as quick as a check.
                    return Rewrites.isRelu(node)
                        ? node.withOp(OP_RELU.name()).without("act_type")
                        : node;
                  }
                  return evenSums && Group.BROADCAST_SUM.has(node.op())
                      ? node.withOp(OP_ELEMWISE_ADD.name())
                      : node;
                });
    GraphVariants general = of(graph.apply(false), parameters, null);
    return maps.stream().anyMatch(node -> Group.BROADCAST_SUM.has(node.op()))
        ? of(graph.apply(true), parameters, general)
        : general;
  }

  /** The parameters that any of these variants takes to be finite. */
  Set<String> trusted() {
    Set<String> names = new HashSet<>(plain.trusted());
    names.addAll(fused == null ? Set.of() : fused.trusted());
    names.addAll(fallback == null ? Set.of() : fallback.trusted());
    return names;
  }

  private static GraphVariants of(
      Graph graph, Set<String> parameters, @Nullable GraphVariants fallback) {
    // A graph that cannot run call by call has nothing to turn to if a check fails.
    boolean checkable = graph.nodes().stream().noneMatch(Interpreter::cannotCall);
    Function<Graph, Variant> variant =
        g -> Variant.of(checkable ? FiniteChecks.of(g, parameters) : new FiniteChecks(g, Set.of()));
    Variant plain = variant.apply(graph);
    Graph copying = Rewrites.withInputCopies(graph, parameters);
    return new GraphVariants(
        plain,
        copying.nodes().size() == graph.nodes().size() ? plain : variant.apply(copying),
        Fusion.ENABLED && checkable
            ? FusedConvolutions.of(graph, parameters).map(variant).orElse(null)
            : null,
        fallback);
  }

  /** The results of 2-D convolutions, and what the layers that take those make of them. */
  private static Set<Node> featureMaps(Graph graph) {
    Set<Node> maps = new HashSet<>();
    for (Node node : graph.nodes()) {
      boolean adds =
          Group.BROADCAST_SUM.has(node.op())
              && node.inputs().stream().allMatch(in -> maps.contains(in.node()));
      boolean passesOn =
          PlainLayouts.has(node, Trait.TAKES_BLOCKED) && maps.contains(node.inputs().get(0).node());
      boolean makes = PlainLayouts.has(node, Trait.BLOCKS_RESULT) && PlainLayouts.isPlanar(node);
      if (adds || makes || (passesOn && !node.flag("global_pool", false))) {
        maps.add(node);
      }
    }
    return maps;
  }
}
