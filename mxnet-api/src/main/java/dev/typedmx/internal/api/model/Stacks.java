package dev.typedmx.internal.api.model;

import dev.typedmx.NDArray;
import dev.typedmx.Scope;
import dev.typedmx.internal.api.steps.StepScope;
import dev.typedmx.internal.edge.NDArrays;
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

/**
 * Calls the nodes of one run, keeping feature maps in oneDNN's layout along each <em>stack</em>: a
 * chain of layers that {@link Trait#STACKS}, in which each result has no other use.
 *
 * <p>As for {@link FiniteChecks}, a stack makes finite maps of finite variables. It then need not
 * wait for each map, to look for NaN.
 */
final class Stacks implements Interpreter.Caller {
  private final Set<Node> stacked = new HashSet<>();
  private final Set<Node> beneath = new HashSet<>();
  private final Set<Node> finite = new HashSet<>();

  Stacks(Graph graph) {
    Map<Entry, Integer> uses = graph.uses();
    for (Node node : graph.nodes()) {
      if (PlainLayouts.has(node, Trait.STACKS)) {
        Entry data = node.inputs().get(0);
        if (PlainLayouts.has(data.node(), Trait.STACKS) && Objects.equals(uses.get(data), 1)) {
          stacked.add(node);
          beneath.add(data.node());
        }
      }
    }
  }

  @Override
  public List<NDArray> call(Scope mx, Node node, List<NDArray> inputs) {
    boolean inStack = stacked.contains(node) || beneath.contains(node);
    if (!inStack || !mx.isRecording() || Scopes.isTrusting(mx) || !areFinite(node, inputs)) {
      return Interpreter.call(mx, node, inputs, stacked.contains(node));
    }
    finite.add(node);
    return StepScope.all(
        mx,
        s -> {
          Scopes.trust(s);
          return Interpreter.call(s, node, inputs, stacked.contains(node));
        });
  }

  private boolean areFinite(Node node, List<NDArray> inputs) {
    List<Node> sources = node.inputs().stream().map(Entry::node).toList();
    if (!sources.stream().allMatch(source -> source.isVariable() || finite.contains(source))) {
      return false;
    }
    for (int i = 0; i < inputs.size(); i++) {
      if (sources.get(i).isVariable()
          && !Arrays.stream(NDArrays.range(inputs.get(i))).allMatch(Double::isFinite)) {
        return false;
      }
    }
    return true;
  }
}
