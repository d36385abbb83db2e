package dev.typedmx.internal.api.model;

import dev.typedmx.internal.api.graph.Graph;
import dev.typedmx.internal.api.graph.GraphWriter;
import dev.typedmx.internal.api.graph.Node;
import dev.typedmx.spi.Trait;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The graphs that a network predicts with. Each has the further outputs of {@link FiniteChecks}.
 *
 * @param plain takes any layout of inputs
 * @param staged is quicker than that in a plan for small inputs
 * @param fused is for a plan, if fusion gains anything
 * @param fallback is for inputs that these refuse, if they are not the last resort
 */
record Forms(Form plain, Form staged, @Nullable Form fused, @Nullable Forms fallback) {
  private static final Set<String> SUMS = Set.of("_npi_add", "broadcast_add");

  /**
   * A graph as the library takes it.
   *
   * @param weights the variables that it may leave in a blocked layout
   * @param trusted the parameters that it takes to be finite
   */
  record Form(String json, Set<String> weights, Set<String> trusted) {
    static Form of(FiniteChecks checked) {
      Graph runnable = Rewrites.runnable(checked.graph());
      return new Form(
          GraphWriter.json(runnable), PlainLayouts.weights(runnable), checked.trusted());
    }
  }

  /**
   * Few sums of feature maps broadcast, and the operator that can takes no blocked layout. So the
   * first choice has the one that cannot.
   */
  static Forms of(Network network) {
    Graph readOnly = Rewrites.readOnly(network.served);
    Set<Node> maps = featureMaps(readOnly);
    Set<String> parameters = network.arrays.keySet();
    Function<Boolean, Graph> graph =
        evenSums ->
            readOnly.mapWithOriginals(
                (was, node) -> {
                  if (!maps.contains(was)) {
                    // Here the kernel that keeps NaN is as quick as a check.
                    return Rewrites.isRelu(node) ? node.withOp("relu").without("act_type") : node;
                  }
                  return evenSums && SUMS.contains(node.op()) ? node.withOp("elemwise_add") : node;
                });
    Forms general = of(graph.apply(false), parameters, null);
    return maps.stream().anyMatch(node -> SUMS.contains(node.op()))
        ? of(graph.apply(true), parameters, general)
        : general;
  }

  /** The parameters that any of these forms takes to be finite. */
  Set<String> trusted() {
    Set<String> names = new HashSet<>(plain.trusted());
    names.addAll(fused == null ? Set.of() : fused.trusted());
    names.addAll(fallback == null ? Set.of() : fallback.trusted());
    return names;
  }

  private static Forms of(Graph graph, Set<String> parameters, @Nullable Forms fallback) {
    // A graph that cannot run call by call has nothing to turn to if a check fails.
    boolean checkable = graph.nodes().stream().noneMatch(Interpreter::cannotCall);
    Function<Graph, Form> form =
        g -> Form.of(checkable ? FiniteChecks.of(g, parameters) : new FiniteChecks(g, Set.of()));
    Form plain = form.apply(graph);
    Graph staged = Rewrites.staged(graph, parameters);
    return new Forms(
        plain,
        staged.nodes().size() == graph.nodes().size() ? plain : form.apply(staged),
        Fusion.ENABLED && checkable
            ? FusedConvolutions.of(graph, parameters).map(form).orElse(null)
            : null,
        fallback);
  }

  /** The results of 2-D convolutions, and what the layers that take those make of them. */
  private static Set<Node> featureMaps(Graph graph) {
    Set<Node> maps = new HashSet<>();
    for (Node node : graph.nodes()) {
      boolean adds =
          SUMS.contains(node.op())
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
