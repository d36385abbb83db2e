package dev.typedmx.internal.api.model;

import dev.typedmx.internal.api.graph.Graph;
import dev.typedmx.internal.api.graph.Node;
import dev.typedmx.internal.api.graph.Node.Entry;
import dev.typedmx.internal.api.graph.Tuples;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Steers a graph around the layers whose gradients oneDNN gets wrong, or fails on. */
final class BackwardRewrites {
  private static final List<String> CHANNELS_LAST = List.of("NWC", "NHWC", "NDHWC");

  private BackwardRewrites() {}

  /** A graph with the same outputs, to be recorded in training mode or for inference. */
  static Graph of(Graph graph, boolean inference) {
    boolean planar =
        graph.nodes().stream()
            .filter(node -> node.op().endsWith("onvolution"))
            .allMatch(node -> axes(node) == 2);
    return graph.map(
        node ->
            switch (node.op()) {
              case "BatchNorm" -> normalization(node, planar);
              case "Pooling" -> inference ? pooling(node) : node;
              case "Deconvolution" -> deconvolution(node);
              default -> node;
            });
  }

  /** Unless it is on the second of four axes, it fails on data or a gradient that is blocked. */
  private static Node normalization(Node node, boolean planar) {
    if (node.signature().outputs().size() > 1) {
      return node;
    }
    if (node.attributes().getOrDefault("axis", "1").equals("1")) {
      return planar ? node : PlainLayouts.onFourAxes(node);
    }
    Node data = PlainLayouts.plainCopy(node.name() + "_data", node.inputs().get(0));
    return PlainLayouts.plainCopy(node.name() + "_out", node.withInput(0, data.output()).output());
  }

  /**
   * Outside training, oneDNN does not note where each maximum was, and its gradient is garbage. It
   * leaves channels-last data to the library's own kernel.
   */
  private static Node pooling(Node node) {
    int axes = axes(node);
    if (!node.attributes().getOrDefault("pool_type", "max").equals("max")
        || node.attributes().getOrDefault("layout", "").endsWith("C")
        || axes < 1
        || axes > CHANNELS_LAST.size()) {
      return node;
    }
    Node last = rotated(node.name() + "_last", node.inputs().get(0), axes, -1);
    Node pooled = node.with("layout", CHANNELS_LAST.get(axes - 1)).withInput(0, last.output());
    return rotated(node.name() + "_first", pooled.output(), axes, 1);
  }

  /** Rotates all the axes but the first. */
  private static Node rotated(String name, Entry data, int spatialAxes, int distance) {
    List<Integer> order = new ArrayList<>(IntStream.range(0, spatialAxes + 2).boxed().toList());
    Collections.rotate(order.subList(1, order.size()), distance);
    return Node.call("transpose", name, Map.of("axes", order.toString()), data);
  }

  /** The gradient of a single filter is left in a layout that cannot be read, so it gets a twin. */
  private static Node deconvolution(Node node) {
    if (Tuples.single(node, "num_filter") != 1
        || node.attributes().getOrDefault("layout", "").endsWith("C")) {
      return node;
    }
    Node pair = node.with("num_filter", "2");
    for (int i = 1; i < node.inputs().size(); i++) {
      Map<String, String> twice = Map.of("repeats", "2", "axis", i == 1 ? "1" : "0");
      Node twins = Node.call("repeat", node.name() + "_twins" + i, twice, node.inputs().get(i));
      pair = pair.withInput(i, twins.output());
    }
    Map<String, String> first = Map.of("axis", "1", "begin", "0", "end", "1");
    return Node.call("slice_axis", node.name() + "_first", first, pair.output());
  }

  private static int axes(Node node) {
    return Tuples.parse(node.attributes().get("kernel")).size();
  }
}
