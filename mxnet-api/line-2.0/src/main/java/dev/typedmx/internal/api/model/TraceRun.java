package dev.typedmx.internal.api.model;

import static java.util.Objects.requireNonNull;

import dev.typedmx.NDArray;
import dev.typedmx.Scope;
import dev.typedmx.api.ops.Nd;
import dev.typedmx.internal.api.graph.GraphCheck;
import dev.typedmx.internal.api.inference.FixedAxes;
import dev.typedmx.internal.api.inference.FixedAxes.Read;
import dev.typedmx.internal.api.steps.StepScope;
import dev.typedmx.internal.edge.NDArrays;
import dev.typedmx.internal.edge.ScopeTrace;
import dev.typedmx.internal.symbol.Graph;
import dev.typedmx.internal.symbol.GraphReader;
import dev.typedmx.internal.symbol.Node;
import dev.typedmx.internal.symbol.Role;
import dev.typedmx.internal.value.Layout;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.LongStream;

/**
 * One run of a traced function.
 *
 * @param graph its variables have the caller's names, and its layers are numbered by operator
 * @param extents those of each input, with -1 for any that Java code cannot have relied on
 */
record TraceRun(Graph graph, Map<String, NDArray> constants, Map<String, long[]> extents) {
  /** The scope {@code copies} owns the constants, and is no ancestor of the children. */
  static <S extends Scope> TraceRun of(
      Supplier<S> children,
      Scope copies,
      Map<String, NDArray> inputs,
      Map<String, NDArray> parameters,
      BiFunction<S, Map<String, NDArray>, List<NDArray>> function) {
    List<String> names = new ArrayList<>(inputs.keySet());
    names.addAll(parameters.keySet());
    try (S recorded = children.get();
        ScopeTrace trace = new ScopeTrace(recorded, copies)) {
      // The library's variables are named by position, which any encoding keeps.
      Map<String, NDArray> named = new LinkedHashMap<>();
      inputs.forEach((name, array) -> named.put(name, trace.input("" + named.size(), array)));
      parameters.forEach(
          (name, array) -> named.put(name, trace.parameter("" + named.size(), array)));
      List<NDArray> returned = function.apply(recorded, Collections.unmodifiableMap(named));
      List<NDArray> heads = heads(trace, recorded, named, returned);
      Graph graph = read(trace.json(heads));
      Map<String, NDArray> captured = trace.constants();
      Map<String, Layout> given = new LinkedHashMap<>();
      Map<String, Layout> others = new HashMap<>();
      named.forEach(
          (name, array) ->
              (inputs.containsKey(name) ? given : others)
                  .put("" + (given.size() + others.size()), NDArrays.layout(array)));
      captured.forEach((name, array) -> others.put(name, NDArrays.layout(array)));
      FixedAxes axes = new FixedAxes(given, others);
      Map<String, Integer> ranks = follow(trace, graph, axes);
      Map<String, long[]> extents = new HashMap<>();
      List<NDArray> measured = new ArrayList<>();
      for (String name : inputs.keySet()) {
        String position = "" + extents.size();
        extents.put(name, axes.extents(position));
        if (!graph.variables().containsKey(position)
            && LongStream.of(axes.extents(position)).anyMatch(n -> n >= 0)) {
          measured.add(requireNonNull(named.get(name)));
        }
      }
      if (!measured.isEmpty()) {
        heads.set(0, StepScope.one(recorded, s -> after(s, heads.get(0), measured)));
        graph = read(trace.json(heads));
      }
      return renamed(TracedRanks.pinned(graph, ranks), names, captured, extents);
    } catch (IOException e) {
      throw new IllegalArgumentException("Cannot make a model of the trace: " + e.getMessage(), e);
    }
  }

  /** Gives each output a layer of its own, and so a name of its own. */
  private static List<NDArray> heads(
      ScopeTrace trace, Scope recorded, Map<String, NDArray> named, List<NDArray> returned) {
    if (requireNonNull(returned, "The traced function returned null").isEmpty()) {
      throw new IllegalArgumentException("The traced function returned no outputs");
    }
    Set<NDArray> taken = new HashSet<>(named.values());
    List<NDArray> heads = new ArrayList<>();
    for (NDArray output : returned) {
      requireNonNull(output, "An output of the traced function is null");
      boolean own = trace.holds(output) && !output.isReadOnly() && taken.add(output);
      heads.add(own ? output : Nd.on(recorded).identity(output));
    }
    return heads;
  }

  private static Graph read(String json) throws IOException {
    return GraphCheck.of(GraphReader.read(json));
  }

  /** Fixes the axes that Java has relied on, and gives the ranks that the graph must check. */
  private static Map<String, Integer> follow(ScopeTrace trace, Graph graph, FixedAxes axes)
      throws IOException {
    List<Set<Integer>> read = trace.axesRead();
    Map<String, Integer> ranks = new HashMap<>();
    if (read.isEmpty()) {
      return ranks;
    }
    Graph arrays = read(trace.jsonOfArraysRead());
    for (int i = 0; i < read.size(); i++) {
      for (int axis : read.get(i)) {
        if (axis >= 0) {
          axes.fix(new Read(arrays.heads().get(i), axis));
        }
      }
    }
    List<String> checkable = TracedRanks.varying(graph).stream().map(Node::name).toList();
    for (Node node : TracedRanks.varying(arrays)) {
      Read rank = new Read(node.output(), -1);
      Long usual = axes.usual(rank);
      if (usual != null && checkable.contains(node.name())) {
        ranks.put(node.name(), usual.intValue());
        axes.fixOnes(rank);
      } else {
        axes.fix(rank);
      }
    }
    return ranks;
  }

  /**
   * The same values, as a result of some inputs too. A model checks only the inputs that its graph
   * reads, and of these the function used just the shapes.
   */
  private static NDArray after(StepScope s, NDArray head, List<NDArray> inputs) {
    NDArray result = s.np.expandDims(head, 0);
    for (NDArray input : inputs) {
      result =
          s.nd.reshapeLike(
              result, s.nd.sizeArray(input), o -> o.lhsBegin(0).lhsEnd(1).rhsBegin(0).rhsEnd(1));
    }
    return s.np.squeeze(result, o -> o.axis(0));
  }

  private static TraceRun renamed(
      Graph graph, List<String> names, Map<String, NDArray> captured, Map<String, long[]> extents) {
    Set<String> taken = new HashSet<>(names);
    Map<String, Integer> counts = new HashMap<>();
    Map<String, NDArray> constants = new LinkedHashMap<>();
    Graph named =
        graph.map(
            node -> {
              NDArray constant = node.isVariable() ? captured.get(node.name()) : null;
              if (node.isVariable() && constant == null) {
                return Node.variable(names.get(Integer.parseInt(node.name())), Map.of());
              }
              String stem = constant != null ? "constant" : stem(node.op());
              String name;
              do {
                name = stem + (counts.merge(stem, 1, Integer::sum) - 1);
              } while (!taken.add(name));
              if (constant == null) {
                return node.withName(name).without("__profiler_scope__");
              }
              constants.put(name, constant);
              return Node.variable(name, Map.of(Role.CONSTANT, "1"));
            });
    return new TraceRun(named, constants, extents);
  }

  private static String stem(String operator) {
    return operator.replaceFirst("^_(npi_|npx_|np_|contrib_)?", "").toLowerCase(Locale.ROOT);
  }
}
