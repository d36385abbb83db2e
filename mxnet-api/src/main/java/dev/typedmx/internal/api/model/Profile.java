package dev.typedmx.internal.api.model;

import static java.util.Comparator.comparingLong;
import static java.util.stream.Collectors.groupingBy;

import dev.typedmx.NDArray;
import dev.typedmx.Scope;
import dev.typedmx.internal.api.TextTable;
import dev.typedmx.internal.symbol.Node;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The time that each layer of a network takes for some inputs, when it is run by itself. */
final class Profile {
  // The first run pays for preparing kernels, so each layer's least time counts.
  private static final int RUNS = 4;

  private final Map<Node, Long> nanos = new LinkedHashMap<>();

  private Profile() {}

  static String of(Scope mx, StagedRunner runner, Map<String, NDArray> inputs) {
    Profile profile = new Profile();
    for (int i = 0; i < RUNS; i++) {
      runner
          .runApart(mx, inputs, (node, time) -> profile.nanos.merge(node, time, Math::min))
          .forEach(NDArray::close);
    }
    return profile.toString();
  }

  @Override
  public String toString() {
    List<Node> all = List.copyOf(nanos.keySet());
    long total = time(all);
    TextTable layers = new TextTable(2, "Layer", "Operator", "ms", "Share");
    nanos.forEach((node, time) -> layers.add(node.name(), node.op(), ms(time), share(time, total)));
    TextTable operators = new TextTable(1, "Operator", "Layers", "ms", "Share");
    all.stream().collect(groupingBy(Node::op)).values().stream()
        .sorted(comparingLong(nodes -> -time(nodes)))
        .forEach(
            nodes ->
                operators.add(
                    nodes.get(0).op(),
                    "" + nodes.size(),
                    ms(time(nodes)),
                    share(time(nodes), total)));
    return layers + "\n\n" + operators + "\n\nTotal: " + ms(total) + " ms, layer by layer";
  }

  private long time(List<Node> nodes) {
    return nodes.stream().mapToLong(node -> nanos.getOrDefault(node, 0L)).sum();
  }

  private static String ms(long time) {
    return String.format(Locale.ROOT, "%.3f", time / 1e6);
  }

  private static String share(long time, long total) {
    return String.format(Locale.ROOT, "%.1f%%", 100.0 * time / Math.max(1, total));
  }
}
