package dev.typedmx.internal.api.data;

import static java.util.Objects.requireNonNull;

import dev.typedmx.Device;
import dev.typedmx.NDArray;
import dev.typedmx.Scope;
import dev.typedmx.api.ops.Nd;
import dev.typedmx.internal.api.graph.GraphCheck;
import dev.typedmx.internal.api.model.Interpreter;
import dev.typedmx.internal.api.steps.StepScope;
import dev.typedmx.internal.edge.Dispatch;
import dev.typedmx.internal.edge.NDArrays;
import dev.typedmx.internal.edge.ScopeTrace;
import dev.typedmx.internal.graph.CachedOp;
import dev.typedmx.internal.graph.NativeGraph;
import dev.typedmx.internal.memory.Owner;
import dev.typedmx.internal.symbol.Graph;
import dev.typedmx.internal.symbol.GraphReader;
import dev.typedmx.internal.value.Layout;
import java.io.IOException;
import java.lang.ref.Reference;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The operator calls of a Java function, recorded once, which any thread can run again. */
final class TracedGraph {
  private final List<Layout> examples;
  private final boolean shapesMatter;
  private final Map<String, NDArray> constants;

  /** For each output, its place in the list of the inputs followed by the graph's results. */
  private final List<Integer> outputs = new ArrayList<>();

  /** Null if the function only rearranges its inputs. */
  private final @Nullable Graph graph;

  /** Null if there is no graph, or the library cannot be left to run it as it is. */
  private final @Nullable CachedOp op;

  private <S extends Scope> TracedGraph(
      Owner owner,
      ScopeTrace trace,
      S recorded,
      List<NDArray> given,
      BiFunction<S, List<NDArray>, List<NDArray>> function) {
    examples = given.stream().map(TracedGraph::layout).toList();
    List<NDArray> known = new ArrayList<>();
    given.forEach(example -> known.add(trace.input(inputName(known.size()), example)));
    for (NDArray output : function.apply(recorded, List.copyOf(known))) {
      // The library would hand out a constant itself, for every caller to share.
      NDArray traced =
          trace.holds(output) && !output.isReadOnly() ? output : Nd.on(recorded).identity(output);
      if (!known.contains(traced)) {
        known.add(traced);
      }
      outputs.add(known.indexOf(traced));
    }
    shapesMatter = !trace.axesRead().isEmpty();
    constants = trace.constants();
    List<NDArray> computed = known.subList(given.size(), known.size());
    String json = computed.isEmpty() ? null : trace.json(computed);
    graph = json == null ? null : read(json);
    op =
        json == null || graph == null || Interpreter.isNeededBy(graph)
            ? null
            : compile(owner, json);
  }

  private static Graph read(String json) {
    try {
      return GraphCheck.of(GraphReader.read(json));
    } catch (IOException e) {
      throw new IllegalArgumentException("Cannot make a graph of the trace: " + e.getMessage(), e);
    }
  }

  private CachedOp compile(Owner owner, String json) {
    NativeGraph compiler = NativeGraph.of(json);
    owner.own(compiler, this);
    return compiler.compile(json, Set.of());
  }

  /**
   * Traces a function.
   *
   * @param owner frees the graph and its constants
   * @param children opens the scope that the function receives, on the CPU
   * @param examples give the layouts of the inputs
   * @param function calls operators on the scope that it is given
   */
  static <S extends Scope> TracedGraph of(
      Owner owner,
      Supplier<S> children,
      List<NDArray> examples,
      BiFunction<S, List<NDArray>, List<NDArray>> function) {
    try (StepScope copies = StepScope.open(Device.cpu())) {
      TracedGraph graph;
      try (S recorded = children.get();
          ScopeTrace trace = new ScopeTrace(recorded, copies)) {
        graph = new TracedGraph(owner, trace, recorded, examples, function);
      }
      graph.constants.values().forEach(array -> NDArrays.giveTo(owner, array));
      return graph;
    }
  }

  /** Whether the function would make the same calls for these inputs as it did for the examples. */
  boolean fits(List<NDArray> inputs) {
    if (inputs.size() != examples.size()) {
      return false;
    }
    for (int i = 0; i < inputs.size(); i++) {
      Layout actual = layout(inputs.get(i));
      Layout example = examples.get(i);
      if (actual.dtype() != example.dtype()
          || actual.storageType() != example.storageType()
          || actual.shape().ndim() != example.shape().ndim()
          || ((shapesMatter || actual.shape().size() == 0)
              && !actual.shape().equals(example.shape()))) {
        return false;
      }
    }
    return true;
  }

  /** Queues a run. An input that the function returned is returned; {@code mx} owns the rest. */
  List<NDArray> run(Scope mx, List<NDArray> inputs) {
    List<NDArray> known = new ArrayList<>(inputs);
    if (graph != null) {
      Map<String, NDArray> named = new HashMap<>(constants);
      for (int i = 0; i < inputs.size(); i++) {
        named.put(inputName(i), inputs.get(i));
      }
      Function<String, NDArray> variables = name -> requireNonNull(named.get(name));
      try {
        known.addAll(
            op == null || mx.isRecording() || mx.isTraining()
                ? Interpreter.run(mx, graph, variables)
                : Dispatch.graph(
                    mx, op, "traced function", op.inputNames().stream().map(variables).toList()));
      } finally {
        Reference.reachabilityFence(this);
      }
    }
    return outputs.stream().map(known::get).toList();
  }

  private static String inputName(int index) {
    return "data" + index;
  }

  private static Layout layout(NDArray array) {
    return NDArrays.layout(array);
  }
}
