package dev.typedmx.internal.api.model;

import dev.typedmx.internal.api.graph.Graph;
import dev.typedmx.internal.api.graph.GraphWriter;
import dev.typedmx.internal.api.graph.Node;
import dev.typedmx.spi.Trait;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The graphs that a network predicts with.
 *
 * @param plain takes any layout of inputs
 * @param staged is quicker than that in a plan for small inputs
 * @param fused is for a plan, if fusion gains anything. It has the further outputs of {@link
 *     FusedConvolutions}.
 * @param fallback is for inputs that these refuse, if they are not the last resort
 */
record Forms(Form plain, Form staged, @Nullable Form fused, @Nullable Forms fallback) {
  private static final Set<String> SUMS = Set.of("_npi_add", "broadcast_add");

  /**
   * A graph as the library takes it.
   *
   * @param weights the variables that it may leave in a blocked layout
   */
  record Form(String json, Set<String> weights) {
    static Form of(Graph graph) {
      Graph runnable = Rewrites.runnable(graph);
      return new Form(GraphWriter.json(runnable), PlainLayouts.weights(runnable));
    }
  }

  /**
   * Few sums of feature maps broadcast, and the operator that can takes no blocked layout. So the
   * first choice has the one that cannot.
   */
  static Forms of(Network network) {
    Graph graph = Rewrites.readOnly(network.served);
    Set<String> parameters = network.arrays.keySet();
    Forms general = of(graph, parameters, null);
    Set<Node> sums = sumsOfFeatureMaps(graph);
    return sums.isEmpty()
        ? general
        : of(
            graph.mapWithOriginals(
                (was, node) -> sums.contains(was) ? node.withOp("elemwise_add") : node),
            parameters,
            general);
  }

  private static Forms of(Graph graph, Set<String> parameters, @Nullable Forms fallback) {
    Form plain = Form.of(graph);
    Graph staged = Rewrites.staged(graph, parameters);
    return new Forms(
        plain,
        staged.nodes().size() == graph.nodes().size() ? plain : Form.of(staged),
        Fusion.ENABLED ? FusedConvolutions.of(graph, parameters).map(Form::of).orElse(null) : null,
        fallback);
  }

  private static Set<Node> sumsOfFeatureMaps(Graph graph) {
    Set<Node> maps = new HashSet<>();
    Set<Node> sums = new HashSet<>();
    for (Node node : graph.nodes()) {
      if (SUMS.contains(node.op())
          && node.inputs().stream().allMatch(in -> maps.contains(in.node()))) {
        sums.add(node);
      }
      boolean passesOn =
          PlainLayouts.has(node, Trait.TAKES_BLOCKED) && maps.contains(node.inputs().get(0).node());
      boolean makes = PlainLayouts.has(node, Trait.BLOCKS_RESULT) && PlainLayouts.isPlanar(node);
      if (sums.contains(node) || makes || (passesOn && !node.flag("global_pool", false))) {
        maps.add(node);
      }
    }
    return sums;
  }
}
