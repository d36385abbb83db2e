package dev.typedmx.internal.api.model;

import dev.typedmx.NDArray;
import dev.typedmx.Scope;
import dev.typedmx.internal.api.Operators;
import dev.typedmx.internal.api.Operators.Group;
import dev.typedmx.internal.api.graph.PrecisionNotes;
import dev.typedmx.internal.api.graph.Traits;
import dev.typedmx.internal.api.lowering.Rewrites;
import dev.typedmx.internal.edge.NDArrays;
import dev.typedmx.internal.edge.Scopes;
import dev.typedmx.internal.symbol.Graph;
import dev.typedmx.internal.symbol.Node;
import dev.typedmx.spi.Trait;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Runs a network in a scope's modes. What is recorded, traced or trained goes call by call. */
public final class ForwardPass {
  private static final String CALL = "forward";

  private final Network network;
  private final Predictor predictor;
  private final @Nullable Node opaque;
  // Only then is a prediction so much quicker that it is worth waiting for.
  private final boolean convolves;
  private volatile @Nullable Plan last;

  /**
   * How a graph runs while these variables are trained. Open extents leave the stacks for later.
   */
  private record Plan(
      Graph source,
      Set<String> trained,
      Graph frozen,
      boolean followsMode,
      @Nullable Stacks stacks) {}

  /** The predictor answers where the modes make no difference. */
  public ForwardPass(Network network, Predictor predictor) {
    this.network = network;
    this.predictor = predictor;
    opaque =
        network.graph.nodes().stream().filter(Interpreter::cannotCall).findFirst().orElse(null);
    convolves =
        network.graph.nodes().stream()
            .anyMatch(
                node -> Traits.has(node, Trait.BLOCKS_RESULT) || PrecisionNotes.asksForLess(node));
  }

  /** See {@code Model.forward}. */
  public List<NDArray> run(Scope mx, Map<String, NDArray> inputs) {
    Map<String, NDArray> given = network.accept(inputs);
    Scopes.checkCallable(mx, CALL);
    if (Scopes.isTracing(mx)) {
      return trace(mx, given);
    }
    Graph graph = isLabelled(given) ? network.graph : network.served;
    Set<String> trained = trained(given);
    boolean recorded = mx.isRecording() && !trained.isEmpty();
    if (recorded && opaque != null) {
      throw new IllegalStateException(
          "Cannot record this model: the library has no gradient for "
              + opaque
              + ". Export it without quantizing, or train the part before that, with upTo.");
    }
    Plan plan = plan(graph, trained);
    boolean trains = mx.isTraining() && plan.followsMode;
    if (opaque != null || (convolves && !recorded && !trains)) {
      return predictor.run(mx, CALL, given);
    }
    Function<String, NDArray> variables = name -> network.operand(name, given);
    return predictor.explained(
        CALL,
        given,
        () ->
            plan.stacks != null
                ? plan.stacks.run(mx, variables)
                : Interpreter.run(mx, plan.frozen, variables));
  }

  private Plan plan(Graph graph, Set<String> trained) {
    Plan plan = last;
    if (plan == null || plan.source != graph || !plan.trained.equals(trained)) {
      Set<Node> layers = FrozenLayers.of(network, graph, trained);
      Graph frozen = Rewrites.frozen(graph, layers);
      plan =
          new Plan(
              graph,
              trained,
              frozen,
              graph.nodes().stream().anyMatch(node -> followsMode(node) && !layers.contains(node)),
              OpenExtents.areIn(frozen) ? null : new Stacks(frozen));
      last = plan;
    }
    return plan;
  }

  private static boolean followsMode(Node node) {
    return !node.isVariable()
        && (Operators.named(node.op()).has(Trait.READS_MODE)
            || Group.DRAWS_IN_TRAINING.has(node.op(), node.attributes())
            || ControlFlow.runs(node));
  }

  private List<NDArray> trace(Scope mx, Map<String, NDArray> inputs) {
    for (Node node : network.served.nodes()) {
      if (!node.subgraphs().isEmpty()) {
        throw new IllegalStateException("Cannot trace a model with subgraphs, as " + node + " has");
      }
    }
    return Interpreter.run(
        mx, network.served, name -> network.operand(name, inputs), Interpreter::call);
  }

  /** Whether loss heads have their labels, and so give their own gradients. */
  private boolean isLabelled(Map<String, NDArray> inputs) {
    Set<String> absent = new HashSet<>(network.labels);
    absent.removeAll(inputs.keySet());
    if (!absent.isEmpty() && absent.size() < network.labels.size()) {
      throw new IllegalArgumentException(
          "Give all of the labels " + network.labels + " or none, but these are absent: " + absent);
    }
    return absent.isEmpty();
  }

  /** The variables that need gradients. */
  private Set<String> trained(Map<String, NDArray> inputs) {
    Set<String> trained = new HashSet<>();
    for (Map<String, NDArray> arrays : List.of(network.arrays, inputs)) {
      arrays.forEach(
          (name, array) -> {
            if (network.auxiliary.contains(name)) {
              NDArrays.noteStatistic(array);
            } else if (NDArrays.needsGradient(array)) {
              trained.add(name);
            }
          });
    }
    return trained;
  }
}
