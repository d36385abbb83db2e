package dev.typedmx.internal.api.inference;

import static java.util.stream.Collectors.joining;

import dev.typedmx.NDArray;
import dev.typedmx.internal.api.TextTable;
import dev.typedmx.internal.edge.NDArrays;
import dev.typedmx.internal.symbol.Graph;
import dev.typedmx.internal.symbol.Node;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/** The table of a model's layers. */
public final class Summary {
  private Summary() {}

  /** A parameter that layers share counts for the first of them. */
  public static String of(
      Graph graph, ModelTypes types, Map<String, NDArray> trainable, Map<String, NDArray> states) {
    Map<String, NDArray> uncounted = new HashMap<>(trainable);
    uncounted.putAll(states);
    TextTable table = new TextTable(3, "Layer", "Operator", "Output", "Parameters");
    types
        .inputNames()
        .forEach(name -> table.add(name, "input", types.ofInput(name).toString(), ""));
    for (Node node : graph.nodes()) {
      if (!node.isVariable()) {
        long count =
            node.inputs().stream()
                .filter(in -> in.node().isVariable())
                .map(in -> uncounted.remove(in.node().name()))
                .mapToLong(array -> array == null ? 0 : size(array))
                .sum();
        String outputs =
            node.outputs().stream().map(out -> types.of(out).toString()).collect(joining(", "));
        table.add(node.name(), node.op(), outputs, count == 0 ? "" : grouped(count));
      }
    }
    long learned = trainable.values().stream().mapToLong(Summary::size).sum();
    long kept = states.values().stream().mapToLong(Summary::size).sum();
    return "%s\nParameters: %s (%s trainable, %s in auxiliary states)"
        .formatted(table, grouped(learned + kept), grouped(learned), grouped(kept));
  }

  private static long size(NDArray array) {
    return NDArrays.layout(array).shape().size();
  }

  private static String grouped(long count) {
    return String.format(Locale.ROOT, "%,d", count);
  }
}
