package dev.typedmx.internal.api.model;

import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.internal.api.Operators.Group;
import dev.typedmx.internal.api.graph.GraphWriter;
import dev.typedmx.internal.api.graph.Tuples;
import dev.typedmx.internal.api.steps.StepScope;
import dev.typedmx.internal.graph.NativeGraph;
import dev.typedmx.internal.symbol.Graph;
import dev.typedmx.internal.symbol.Node;
import dev.typedmx.internal.symbol.Node.Entry;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * Settles the extents that a graph leaves to inference in the arrays that it makes, such as the
 * batch size of a recurrent network's first state. A single call has nothing to infer them from.
 */
final class OpenExtents {
  private OpenExtents() {}

  static boolean areIn(Graph graph) {
    return graph.nodes().stream().anyMatch(OpenExtents::isOpen);
  }

  /** The shape of each variable. */
  static Map<String, Shape> shapes(Graph graph, Function<String, NDArray> variables) {
    Map<String, Shape> shapes = new HashMap<>();
    for (String name : graph.variables().keySet()) {
      shapes.put(name, StepScope.unnotedShape(variables.apply(name)));
    }
    return shapes;
  }

  /** The graph for variables of these shapes. */
  static Graph settled(Graph graph, Map<String, Shape> shapes) {
    List<Entry> asked = new ArrayList<>();
    Graph noted =
        graph.map(
            node -> {
              if (isOpen(node)) {
                asked.add(node.output());
              }
              return node.isVariable()
                  ? node.with("__shape__", String.valueOf(shapes.get(node.name())))
                  : node;
            });
    asked.addAll(noted.heads());
    Iterator<int[]> inferred =
        NativeGraph.outputShapes(GraphWriter.json(new Graph(asked))).iterator();
    return graph.map(node -> isOpen(node) ? withShape(node, inferred.next()) : node);
  }

  private static Node withShape(Node node, int[] shape) {
    if (!isOpenRange(node)) {
      return node.with("shape", Arrays.toString(shape));
    }
    // Half a step short, so that rounding adds no element.
    double steps = shape.length == 1 ? Math.ceil(shape[0] / number(node, "repeat", 1)) - 0.5 : 0;
    double stop = number(node, "start", 0) + steps * number(node, "step", 1);
    return node.without("infer_range").with("stop", Double.toString(stop));
  }

  private static double number(Node node, String key, double fallback) {
    String text = node.attributes().get(key);
    return text == null ? fallback : Double.parseDouble(text);
  }

  private static boolean isOpen(Node node) {
    if (node.isVariable() || !node.inputs().isEmpty()) {
      return false;
    }
    return isOpenRange(node)
        || Tuples.parse(node.attributes().get("shape")).contains(-1L)
        || (Group.FILLS_OPEN_SHAPE.has(node.op()) && isNone(node, "shape"));
  }

  private static boolean isOpenRange(Node node) {
    return node.flag("infer_range", false) && isNone(node, "stop");
  }

  private static boolean isNone(Node node, String key) {
    return node.attributes().getOrDefault(key, "None").equals("None");
  }
}
