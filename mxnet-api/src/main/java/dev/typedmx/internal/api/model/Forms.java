package dev.typedmx.internal.api.model;

import dev.typedmx.internal.api.graph.Graph;
import dev.typedmx.internal.api.graph.GraphWriter;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The JSON of the graphs that a network predicts with.
 *
 * @param plain takes any layout of inputs
 * @param staged is quicker than that in a plan for small inputs
 * @param fusable is for oneDNN to fuse, if that gains anything
 * @param fallback is for inputs that these refuse, if they are not the last resort
 */
record Forms(String plain, String staged, @Nullable String fusable, @Nullable Forms fallback) {
  static Forms of(Network network) {
    Graph graph = Rewrites.readOnly(Rewrites.runnable(network.served));
    Set<String> parameters = network.arrays.keySet();
    String fusable = Fusion.candidate(graph, parameters).map(GraphWriter::json).orElse(null);
    Forms general = of(PlainLayouts.withBroadcastSums(graph), parameters, fusable, null);
    return PlainLayouts.withEvenSums(graph)
        .map(quicker -> of(quicker, parameters, fusable, general))
        .orElse(general);
  }

  private static Forms of(
      Graph graph, Set<String> parameters, @Nullable String fusable, @Nullable Forms fallback) {
    String plain = GraphWriter.json(graph);
    Graph staged = Rewrites.staged(graph, parameters);
    boolean same = staged.nodes().size() == graph.nodes().size();
    return new Forms(plain, same ? plain : GraphWriter.json(staged), fusable, fallback);
  }
}
