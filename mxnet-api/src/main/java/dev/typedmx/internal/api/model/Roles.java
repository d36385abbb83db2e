package dev.typedmx.internal.api.model;

import dev.typedmx.internal.api.graph.Graph;
import dev.typedmx.internal.api.graph.Node;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** What a graph tells of its variables, which a file does not list as inputs or parameters. */
final class Roles {
  /** The note on a variable that holds an array that a traced function used. */
  static final String CONSTANT = "__constant__";

  // Not "data", "state" and the like, which a caller may well provide.
  private static final Set<String> LEARNED_INPUTS =
      Set.of("weight", "bias", "gamma", "beta", "parameters");

  private Roles() {}

  /** The variables that operators overwrite, such as moving means. */
  static Set<String> auxiliary(Graph graph) {
    Set<String> names = new HashSet<>();
    for (Node node : graph.nodes()) {
      node.signature().overwritten().stream()
          .map(position -> node.inputs().get(position).node())
          .filter(Node::isVariable)
          .forEach(variable -> names.add(variable.name()));
      node.subgraphs().forEach(subgraph -> names.addAll(auxiliary(subgraph)));
    }
    return names;
  }

  /**
   * The variables that are surely no inputs. In doubt a variable is left out, since the caller can
   * then still provide it.
   */
  static Set<String> stored(Graph graph) {
    Set<String> names = auxiliary(graph);
    for (Node node : graph.nodes()) {
      if (node.isVariable() && isMarkedAsStored(node)) {
        names.add(node.name());
      }
      for (int i = 0; i < node.inputs().size(); i++) {
        Node input = node.inputs().get(i).node();
        if (input.isVariable() && LEARNED_INPUTS.contains(node.signature().input(i))) {
          names.add(input.name());
        }
      }
    }
    graph.variables().values().stream()
        .filter(Roles::isSurelyInput)
        .forEach(variable -> names.remove(variable.name()));
    return names;
  }

  private static boolean isSurelyInput(Node variable) {
    return variable.attributes().containsKey(InputRule.TRACED)
        || (variable.name().matches("data\\d*") && !isMarkedAsStored(variable));
  }

  private static boolean isMarkedAsStored(Node variable) {
    Map<String, String> notes = variable.attributes();
    // Gluon gives each parameter both multipliers. Recurrent cells join their weights before use.
    return notes.containsKey(CONSTANT)
        || (notes.containsKey("__lr_mult__")
            && notes.containsKey("__wd_mult__")
            && notes.containsKey("__shape__"))
        || variable.name().matches(".*[ih]2h_(weight|bias)");
  }
}
