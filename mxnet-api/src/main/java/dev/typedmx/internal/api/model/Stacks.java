package dev.typedmx.internal.api.model;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Scope;
import dev.typedmx.StorageType;
import dev.typedmx.internal.api.graph.Traits;
import dev.typedmx.internal.api.steps.StepScope;
import dev.typedmx.internal.edge.Scopes;
import dev.typedmx.internal.symbol.Graph;
import dev.typedmx.internal.symbol.Node;
import dev.typedmx.internal.symbol.Node.Entry;
import dev.typedmx.spi.Trait;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;

/**
 * Runs a graph call by call, keeping feature maps in oneDNN's layout along each <em>stack</em>: a
 * chain of layers that {@link Trait#STACKS}, in which each result has no other use.
 *
 * <p>As for {@link FiniteChecks}, a stack makes finite maps of finite variables. It then need not
 * wait for each map, to look for NaN.
 */
final class Stacks {
  private final Graph graph;
  private final boolean repeatable;
  private final Set<Node> stacked = new HashSet<>();
  // The layers of stacks that depend on variables through stacks alone, and those variables.
  private final Set<Node> grounded = new HashSet<>();
  private final Set<String> grounds = new HashSet<>();

  Stacks(Graph graph) {
    this.graph = graph;
    repeatable =
        graph.nodes().stream()
            .noneMatch(node -> Traits.has(node, Trait.READS_MODE) || ControlFlow.runs(node));
    Map<Entry, Integer> uses = graph.uses();
    Set<Node> beneath = new HashSet<>();
    for (Node node : graph.nodes()) {
      if (Traits.has(node, Trait.STACKS)) {
        Entry data = node.inputs().get(0);
        if (Traits.has(data.node(), Trait.STACKS) && Objects.equals(uses.get(data), 1)) {
          stacked.add(node);
          beneath.add(data.node());
        }
      }
    }
    for (Node node : graph.nodes()) {
      List<Node> sources = node.inputs().stream().map(Entry::node).toList();
      if ((stacked.contains(node) || beneath.contains(node))
          && sources.stream()
              .allMatch(source -> source.isVariable() || grounded.contains(source))) {
        grounded.add(node);
        sources.stream().filter(Node::isVariable).map(Node::name).forEach(grounds::add);
      }
    }
  }

  /** The graph's outputs, as new arrays of the scope. */
  List<NDArray> run(Scope mx, Function<String, NDArray> variables) {
    List<NDArray> checked = grounds.stream().map(variables).toList();
    if (!mx.isRecording()
        || Scopes.isTrusting(mx)
        || checked.isEmpty()
        || !checked.stream().allMatch(Stacks::isCheckable)) {
      return run(mx, variables, false);
    }
    return StepScope.compute(
        mx,
        s -> {
          // Far quicker than multiAllFinite. A total that overflows only costs the slower route.
          NDArray totals = s.paused().nd.multiSumSq(checked);
          // Waiting last keeps the engine busy, but a second run would move statistics again.
          if (!repeatable) {
            return run(mx, variables, areFinite(totals));
          }
          List<NDArray> outputs = run(s, variables, true);
          return areFinite(totals)
              ? outputs.stream().map(mx::adopt).toList()
              : run(mx, variables, false);
        });
  }

  private List<NDArray> run(Scope mx, Function<String, NDArray> variables, boolean finite) {
    return Interpreter.run(
        mx,
        graph,
        variables,
        (scope, node, inputs) ->
            finite && grounded.contains(node)
                ? trusted(scope, node, inputs)
                : Interpreter.call(scope, node, inputs, stacked.contains(node)));
  }

  private List<NDArray> trusted(Scope mx, Node node, List<NDArray> inputs) {
    return StepScope.all(
        mx,
        s -> {
          Scopes.trust(s);
          return Interpreter.call(s, node, inputs, stacked.contains(node));
        });
  }

  private static boolean areFinite(NDArray totals) {
    return Arrays.stream(totals.toDoubleArray()).allMatch(Double::isFinite);
  }

  private static boolean isCheckable(NDArray array) {
    return array.dtype() == DType.FLOAT32
        && array.storageType() == StorageType.DENSE
        && array.shape().size() > 0;
  }
}
