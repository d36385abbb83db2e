package dev.typedmx.internal.api.model;

import static dev.typedmx.internal.api.Operators.OP_CONVOLUTION;
import static dev.typedmx.internal.api.Operators.OP_EMBEDDING;
import static dev.typedmx.internal.api.Operators.OP_FULLY_CONNECTED;
import static java.util.Objects.requireNonNull;

import dev.typedmx.NDArray;
import dev.typedmx.internal.api.graph.Tuples;
import dev.typedmx.internal.api.inference.InputRule;
import dev.typedmx.internal.api.lowering.Rewrites;
import dev.typedmx.internal.symbol.Graph;
import dev.typedmx.internal.symbol.GraphException;
import dev.typedmx.internal.symbol.LossHeads;
import dev.typedmx.internal.symbol.Names;
import dev.typedmx.internal.symbol.Node;
import dev.typedmx.internal.symbol.Role;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Matches saved arrays with a graph's variables. */
final class ParameterBinding {
  private ParameterBinding() {}

  /** The array of each variable that has one. The other variables are inputs and labels. */
  static Map<String, NDArray> of(Graph graph, Map<String, NDArray> saved) throws GraphException {
    Map<String, NDArray> bound = new LinkedHashMap<>();
    Set<String> unused = new LinkedHashSet<>(saved.keySet());
    Map<String, Role> roles = Role.of(graph);
    List<String> missing = new ArrayList<>();
    for (String name : roles.keySet()) {
      List<String> keys =
          List.of("arg:" + name, "aux:" + name, name).stream().filter(saved::containsKey).toList();
      if (!keys.isEmpty()) {
        bound.put(name, requireNonNull(saved.get(keys.get(0)), () -> keys.get(0) + " is null"));
        keys.forEach(unused::remove);
      } else if (roles.get(name) == Role.WEIGHT) {
        missing.add(name);
      }
    }
    if (!missing.isEmpty()) {
      throw new GraphException(missing(missing, unused, bound.isEmpty()));
    }
    // Some checkpoints hold the last batch of their training.
    if (bound.size() == roles.size() && roles.get("data") == Role.INPUT) {
      bound.remove("data");
    }
    for (Node node : LossHeads.withoutLabels(graph).nodes()) {
      checkShapes(node, bound);
    }
    return bound;
  }

  private static String missing(List<String> names, Set<String> unused, boolean noneMatched) {
    String message = "the parameters lack " + Names.list(names) + ".";
    if (unused.isEmpty()) {
      return message;
    }
    return message
        + " They have "
        + Names.list(unused)
        + ", which the graph does not use."
        + (noneMatched ? " Gluon's save_parameters gives other names: use its export." : "");
  }

  private static void checkShapes(Node node, Map<String, NDArray> bound) throws GraphException {
    if (node.isVariable()) {
      check(node, Tuples.parse(node.attributes().get("__shape__")), "the graph", bound);
    }
    for (int i = 1; i < node.inputs().size(); i++) {
      check(node.inputs().get(i).node(), needed(node, i, bound), node.toString(), bound);
    }
  }

  /** The extents of a layer's parameter, as far as they do not depend on the inputs. */
  private static List<Long> needed(Node layer, int position, Map<String, NDArray> bound) {
    boolean weight = position == 1;
    if (layer.op().equals(OP_FULLY_CONNECTED.name())) {
      long units = Tuples.single(layer, "num_hidden");
      NDArray array = bound.get(layer.inputs().get(position).node().name());
      boolean column = array != null && array.shape().ndim() == 2;
      return weight || column ? List.of(units, weight ? -1L : 1L) : List.of(units);
    }
    if (layer.op().equals(OP_CONVOLUTION.name())) {
      List<Long> extents = new ArrayList<>(List.of(Tuples.single(layer, "num_filter")));
      if (weight) {
        extents.add(-1L);
        extents.addAll(Tuples.parse(layer.attributes().get("kernel")));
      }
      return layer.attributes().getOrDefault("layout", "").endsWith("C") ? List.of() : extents;
    }
    if (layer.op().equals(OP_EMBEDDING.name())) {
      return List.of(Tuples.single(layer, "input_dim"), Tuples.single(layer, "output_dim"));
    }
    NDArray gamma =
        Rewrites.isBatchNorm(layer) ? bound.get(layer.inputs().get(1).node().name()) : null;
    return gamma == null ? List.of() : List.of(gamma.shape().size());
  }

  private static void check(Node node, List<Long> extents, String user, Map<String, NDArray> bound)
      throws GraphException {
    NDArray array = node.isVariable() ? bound.get(node.name()) : null;
    if (array != null && !extents.isEmpty() && !InputRule.fits(extents, array.shape().toArray())) {
      throw new GraphException(
          "the parameter %s has the shape %s, but %s needs %s"
              .formatted(Names.quote(node.name()), array.shape(), user, InputRule.show(extents)));
    }
  }
}
