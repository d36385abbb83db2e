package dev.typedmx.internal.api.inference;

import static java.util.Objects.requireNonNull;

import dev.typedmx.Device;
import dev.typedmx.MXNetException;
import dev.typedmx.NDArray;
import dev.typedmx.Scope;
import dev.typedmx.Shape;
import dev.typedmx.internal.api.steps.StepScope;
import dev.typedmx.internal.symbol.Graph;
import dev.typedmx.internal.symbol.Node;
import dev.typedmx.internal.value.Layout;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;

/** A model's graph and arrays, and what its nodes give for inputs that the caller chooses. */
public final class Inspection {
  private static final long MOST_ELEMENTS_TO_RUN = 1 << 21;

  /** Runs a graph call by call, and shows each node's results. */
  public interface Runner {
    void run(
        Scope mx,
        Graph graph,
        Function<String, NDArray> variables,
        BiConsumer<Node, List<NDArray>> watcher);
  }

  /**
   * The graph for some inputs.
   *
   * @param graph has the same nodes in the same order, with no extent left to inference
   * @param observed what each node gave in a real run, if the library could not infer them all
   */
  public record Settled(Graph graph, Map<Node, List<Layout>> observed) {}

  private final NodeInference inference = new NodeInference();
  private final ModelTypes types;
  private final Runner runner;

  public Inspection(ModelTypes types, Runner runner) {
    this.types = types;
    this.runner = runner;
  }

  /** With no need of labels. */
  public Graph graph() {
    return types.graph;
  }

  public Map<String, NDArray> arrays() {
    return types.arrays;
  }

  /** Inputs that the graph takes; none if none were found. */
  public Map<String, Layout> example() {
    return types.example();
  }

  /**
   * The graph for these inputs.
   *
   * @throws IllegalArgumentException if it does not take them
   * @throws MXNetException if it is the library that says so
   */
  public Settled settledFor(Map<String, Layout> inputs) {
    types.checkDeclared(name -> requireNonNull(inputs.get(name)));
    Map<String, Layout> variables = new HashMap<>(inputs);
    variables.putAll(Layouts.of(arrays()));
    DryRun run = DryRun.of(inference, graph(), types.settler, variables);
    RuntimeException refusal = run.refusal();
    if (refusal != null && !(refusal instanceof MXNetException && runsAlone(run.refuser(), run))) {
      throw refusal;
    }
    Graph graph = graph();
    if (graph.nodes().stream().anyMatch(this::leavesAnExtentOpen)) {
      Map<String, Shape> shapes = new HashMap<>();
      variables.forEach((name, layout) -> shapes.put(name, layout.shape()));
      graph = types.settler.settled(graph, shapes);
    }
    boolean inferred =
        refusal == null
            && graph().nodes().stream().allMatch(node -> run.layout(node.output()) != null);
    return new Settled(graph, inferred ? Map.of() : observed(graph, inputs));
  }

  private boolean leavesAnExtentOpen(Node node) {
    return !node.isVariable() && node.inputs().isEmpty() && inferred(node, List.of()).isEmpty();
  }

  /** A substitute may answer a call that the library's inference refuses. */
  private boolean runsAlone(Node node, DryRun run) {
    Map<String, Layout> inputs = new HashMap<>();
    List<Node.Entry> variables = new ArrayList<>();
    for (Layout layout : run.layouts(node.inputs())) {
      if (layout == null) {
        return false;
      }
      variables.add(Node.variable("input " + inputs.size(), Map.of()).output());
      inputs.put("input " + inputs.size(), layout);
    }
    try {
      return !observed(new Graph(node.withInputs(variables).outputs()), inputs).isEmpty();
    } catch (IllegalArgumentException | MXNetException refused) {
      return false;
    }
  }

  private Map<Node, List<Layout>> observed(Graph graph, Map<String, Layout> inputs) {
    if (inputs.values().stream().anyMatch(in -> in.shape().size() > MOST_ELEMENTS_TO_RUN)) {
      throw new IllegalArgumentException(
          "Its shapes can be found only by running it, and no input may then have more than "
              + MOST_ELEMENTS_TO_RUN
              + " elements");
    }
    try {
      return observed(graph, inputs, 1);
    } catch (IllegalArgumentException perhapsAnIndex) {
      return observed(graph, inputs, 0);
    }
  }

  private Map<Node, List<Layout>> observed(Graph graph, Map<String, Layout> inputs, double value) {
    Map<Node, List<Layout>> observed = new HashMap<>();
    try (StepScope s = StepScope.open(Device.cpu())) {
      Map<String, NDArray> variables = new HashMap<>(arrays());
      inputs.forEach(
          (name, in) ->
              variables.put(name, s.np.full(in.shape(), value, o -> o.dtype(in.dtype()))));
      runner.run(
          s,
          graph,
          name -> requireNonNull(variables.get(name)),
          (node, results) ->
              observed.put(
                  node,
                  results.stream().map(r -> Layouts.of(r.dtype(), r.shape().toArray())).toList()));
    }
    return observed;
  }

  /** The layouts of a node's results, if the library can tell them from those of its inputs. */
  public Optional<List<Layout>> inferred(Node node, List<Layout> inputs) {
    try {
      List<Layout> known =
          inference.outputs(node, new ArrayList<>(inputs)).stream()
              .filter(Objects::nonNull)
              .toList();
      return known.size() == node.outputs().size() ? Optional.of(known) : Optional.empty();
    } catch (MXNetException cannotTell) {
      return Optional.empty();
    }
  }

  /** The elements that a node without inputs gives. */
  public byte[] computed(Node node) {
    List<byte[]> bytes = new ArrayList<>();
    try (StepScope s = StepScope.open(Device.cpu())) {
      runner.run(
          s,
          new Graph(node.outputs()),
          name -> requireNonNull(arrays().get(name)),
          (same, results) -> bytes.add(results.get(0).toRawBytes()));
    }
    return bytes.get(0);
  }
}
