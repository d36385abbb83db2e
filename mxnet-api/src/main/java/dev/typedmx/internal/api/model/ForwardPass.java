package dev.typedmx.internal.api.model;

import static java.util.Objects.requireNonNull;

import dev.typedmx.MXNetException;
import dev.typedmx.NDArray;
import dev.typedmx.api.MX;
import dev.typedmx.internal.Autograd;
import dev.typedmx.internal.Bridge;
import dev.typedmx.internal.CachedOp;
import dev.typedmx.internal.NativeGraph;
import dev.typedmx.internal.Trace;
import dev.typedmx.internal.api.Operators;
import dev.typedmx.internal.api.graph.Graph;
import dev.typedmx.internal.api.graph.GraphWriter;
import dev.typedmx.internal.api.graph.Node;
import dev.typedmx.internal.api.graph.Node.Entry;
import dev.typedmx.spi.Remedy;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Runs a network as one operator, in a scope's modes. */
public final class ForwardPass {
  private static final String CALL = "forward";
  private static final int MAX_VARIANTS = 8;
  private static final Set<String> MODAL = Set.of("Dropout", "RNN");

  private final Network network;
  private final NativeGraph compiler;
  private final boolean randomSlopes;
  private final Lock turn = new ReentrantLock();
  // Guarded by turn.
  private final Map<Variant, Compiled> compiled = new LinkedHashMap<>(16, 0.75f, true);
  private boolean sumsBroadcast;

  /**
   * What decides the graph that runs.
   *
   * @param labelled whether loss heads have their labels, and so give their own gradients
   * @param trained the variables that need gradients
   * @param recordsInference whether it is recorded, and not in training mode
   */
  private record Variant(boolean labelled, Set<String> trained, boolean recordsInference) {}

  /**
   * A variant that is ready to run.
   *
   * @param unsound any node of it whose gradient would be wrong
   * @param evenSums whether it has sums that were made to refuse to broadcast
   */
  private record Compiled(CachedOp op, @Nullable Node unsound, boolean evenSums) {}

  /** The handle owns what is compiled. */
  public ForwardPass(Network network, NativeGraph compiler) {
    this.network = network;
    this.compiler = compiler;
    this.randomSlopes =
        anyNode(network.graph, node -> "rrelu".equals(node.attributes().get("act_type")));
  }

  /** See {@code Model.forward}. */
  public List<NDArray> run(MX mx, Map<String, NDArray> inputs) {
    Map<String, NDArray> given = network.accept(inputs);
    if (Trace.isOpenIn(mx)) {
      return replay(mx, given);
    }
    if (randomSlopes && mx.isTraining()) {
      throw new IllegalStateException(
          "This model has an rrelu layer, which the library cannot run in training mode.");
    }
    Variant variant = variant(mx, given);
    turn.lock();
    try {
      return run(mx, given, variant, !sumsBroadcast);
    } finally {
      turn.unlock();
    }
  }

  private List<NDArray> run(MX mx, Map<String, NDArray> given, Variant variant, boolean evenSums) {
    boolean mayRetry = false;
    try {
      Compiled ready = compiled.computeIfAbsent(variant, key -> compile(key, evenSums));
      mayRetry = ready.evenSums();
      if (compiled.size() > MAX_VARIANTS) {
        discard(compiled.keySet().iterator().next());
      }
      if (ready.unsound() != null && Bridge.get().owner(mx).isRecording()) {
        throw new IllegalStateException(
            "Cannot record this model: the library computes a wrong gradient for "
                + ready.unsound()
                + " with the arrays that now have gradients. Train the part before it, with upTo.");
      }
      List<NDArray> operands = network.operands(ready.op().inputNames(), given);
      return network.auxiliary.isEmpty()
          ? ready.op().run(mx, CALL, operands)
          : ready.op().runOverwriting(mx, CALL, operands);
    } catch (MXNetException e) {
      // It would keep half of what it inferred from these inputs.
      discard(variant);
      if (!mayRetry) {
        throw Failures.explain(CALL, given, e);
      }
      List<NDArray> outputs = run(mx, given, variant, false);
      sumsBroadcast = true;
      return outputs;
    }
  }

  private Variant variant(MX mx, Map<String, NDArray> inputs) {
    Set<String> absent = new HashSet<>(network.labels);
    absent.removeAll(inputs.keySet());
    if (!absent.isEmpty() && absent.size() < network.labels.size()) {
      throw new IllegalArgumentException(
          "Give all of the labels " + network.labels + " or none, but these are absent: " + absent);
    }
    Set<String> trained = new HashSet<>();
    for (Map<String, NDArray> arrays : List.of(network.arrays, inputs)) {
      arrays.forEach(
          (name, array) -> {
            if (network.auxiliary.contains(name)) {
              Autograd.noteStatistic(Bridge.get().handle(array));
            } else if (Autograd.needsGradient(Bridge.get().handle(array))) {
              trained.add(name);
            }
          });
    }
    return new Variant(
        absent.isEmpty(), trained, Bridge.get().owner(mx).isRecording() && !mx.isTraining());
  }

  private Compiled compile(Variant variant, boolean evenSums) {
    Graph graph = variant.labelled() ? network.graph : network.served;
    Set<Node> live = graph.downstreamOf(variant.trained()::contains);
    Set<Node> frozen =
        graph.nodes().stream()
            .filter(node -> Rewrites.isBatchNorm(node) && !isTrained(node, live))
            .collect(Collectors.toSet());
    Graph settled = Rewrites.frozen(graph, frozen);
    Graph chosen =
        Rewrites.runnable(
            live.isEmpty() ? settled : BackwardRewrites.of(settled, variant.recordsInference()));
    Optional<Graph> quicker = evenSums ? PlainLayouts.withEvenSums(chosen) : Optional.empty();
    Graph run = quicker.orElseGet(() -> PlainLayouts.withBroadcastSums(chosen));
    return new Compiled(
        compiler.compile(GraphWriter.json(run), isModal(chosen)),
        unsound(graph, variant),
        quicker.isPresent());
  }

  private @Nullable Node unsound(Graph graph, Variant variant) {
    Graph differentiated =
        graph.map(node -> node.op().equals("BlockGrad") ? Node.variable("", Map.of()) : node);
    Set<Node> live = differentiated.downstreamOf(variant.trained()::contains);
    for (Node node : differentiated.nodes()) {
      if (live.contains(node)
          && Operators.named(node.op()).mayNeed(Remedy.Kind.NO_GRADIENT, node.parameters())) {
        return node;
      }
    }
    return null;
  }

  /** A normalization that has statistics, but nothing to learn, trains with the layers before. */
  private boolean isTrained(Node norm, Set<Node> live) {
    List<Node> inputs = norm.inputs().stream().map(Entry::node).toList();
    boolean bare = !isParameter(inputs.get(1)) && !isParameter(inputs.get(2));
    return live.contains(inputs.get(1))
        || live.contains(inputs.get(2))
        || (bare && isParameter(inputs.get(3)) && live.contains(inputs.get(0)));
  }

  private boolean isParameter(Node node) {
    return node.isVariable() && !network.isConstant(node.name());
  }

  private static boolean isModal(Graph graph) {
    return anyNode(
        graph,
        node ->
            MODAL.contains(node.op())
                || (Rewrites.isBatchNorm(node) && !node.flag("use_global_stats", false)));
  }

  private static boolean anyNode(Graph graph, Predicate<Node> test) {
    return graph.nodes().stream()
        .anyMatch(
            node ->
                test.test(node) || node.subgraphs().stream().anyMatch(sub -> anyNode(sub, test)));
  }

  private void discard(Variant variant) {
    Compiled old = compiled.remove(variant);
    if (old != null) {
      old.op().close();
    }
  }

  /** The library does not trace a graph's run, so its operators are called one by one. */
  private List<NDArray> replay(MX mx, Map<String, NDArray> inputs) {
    Graph graph = network.served;
    Map<Node, List<NDArray>> results = new HashMap<>();
    for (Node node : graph.nodes()) {
      if (!node.subgraphs().isEmpty()) {
        throw new IllegalStateException("Cannot trace a model with subgraphs, as " + node + " has");
      }
      results.put(
          node,
          node.isVariable()
              ? network.operands(List.of(node.name()), inputs)
              : mx.invoke(node.op(), resolve(node.inputs(), results), node.parameters()));
    }
    return resolve(graph.heads(), results);
  }

  private static List<NDArray> resolve(List<Entry> entries, Map<Node, List<NDArray>> results) {
    return entries.stream().map(e -> requireNonNull(results.get(e.node())).get(e.index())).toList();
  }
}
