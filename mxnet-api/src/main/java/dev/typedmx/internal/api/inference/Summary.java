package dev.typedmx.internal.api.inference;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.typedmx.NDArray;
import dev.typedmx.internal.api.TextTable;
import dev.typedmx.internal.api.graph.PrecisionNotes;
import dev.typedmx.internal.edge.NDArrays;
import dev.typedmx.internal.symbol.Graph;
import dev.typedmx.internal.symbol.Node;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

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
        String precision = node.attributes().get(PrecisionNotes.PRECISION);
        String operator = precision == null ? node.op() : node.op() + " (" + precision + ")";
        table.add(node.name(), operator, outputs, count == 0 ? "" : grouped(count));
      }
    }
    long learned = trainable.values().stream().mapToLong(Summary::size).sum();
    long kept = states.values().stream().mapToLong(Summary::size).sum();
    return "%s\nParameters: %s (%s trainable, %s in auxiliary states)%s"
        .formatted(
            table, grouped(learned + kept), grouped(learned), grouped(kept), precisions(graph));
  }

  private static String precisions(Graph graph) {
    Map<String, Long> counts =
        graph.nodes().stream()
            .map(node -> node.attributes().get(PrecisionNotes.PRECISION))
            .filter(Objects::nonNull)
            .collect(groupingBy(note -> note, TreeMap::new, counting()));
    String cosine = graph.heads().get(0).node().attributes().get(PrecisionNotes.COSINE);
    return counts.isEmpty()
        ? ""
        : counts.entrySet().stream()
                .map(count -> count.getValue() + " in " + count.getKey())
                .collect(joining("; ", "\nConvolutions and dense layers: ", ""))
            + (cosine == null ? "" : "\nLeast cosine with float32 on the samples: " + cosine);
  }

  private static long size(NDArray array) {
    return NDArrays.layout(array).shape().size();
  }

  private static String grouped(long count) {
    return String.format(Locale.ROOT, "%,d", count);
  }
}
