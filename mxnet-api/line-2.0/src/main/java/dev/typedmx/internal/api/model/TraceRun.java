package dev.typedmx.internal.api.model;

import static java.util.Objects.requireNonNull;

import dev.typedmx.NDArray;
import dev.typedmx.Scope;
import dev.typedmx.api.ops.Nd;
import dev.typedmx.internal.api.graph.GraphCheck;
import dev.typedmx.internal.api.inference.FixedAxes;
import dev.typedmx.internal.api.inference.FixedAxes.Read;
import dev.typedmx.internal.edge.NDArrays;
import dev.typedmx.internal.edge.ScopeTrace;
import dev.typedmx.internal.symbol.Graph;
import dev.typedmx.internal.symbol.GraphReader;
import dev.typedmx.internal.symbol.Node;
import dev.typedmx.internal.symbol.Node.Entry;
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
      String json = trace.json(heads(trace, recorded, named, returned));
      Map<String, NDArray> captured = trace.constants();
      Map<String, long[]> extents = extents(trace, inputs.keySet(), named, captured);
      return renamed(GraphCheck.of(GraphReader.read(json)), names, captured, extents);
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

  private static Map<String, long[]> extents(
      ScopeTrace trace,
      Set<String> inputs,
      Map<String, NDArray> named,
      Map<String, NDArray> captured)
      throws IOException {
    List<Set<Integer>> axes = trace.axesRead();
    List<Read> reads = new ArrayList<>();
    if (!axes.isEmpty()) {
      List<Entry> arrays = GraphCheck.of(GraphReader.read(trace.jsonOfArraysRead())).heads();
      for (int i = 0; i < axes.size(); i++) {
        for (int axis : axes.get(i)) {
          reads.add(new Read(arrays.get(i), axis));
        }
      }
    }
    Map<String, Layout> given = new LinkedHashMap<>();
    Map<String, Layout> others = new HashMap<>();
    named.forEach(
        (name, array) ->
            (inputs.contains(name) ? given : others)
                .put("" + (given.size() + others.size()), NDArrays.layout(array)));
    captured.forEach((name, array) -> others.put(name, NDArrays.layout(array)));
    Map<String, long[]> byPosition = FixedAxes.of(reads, given, others);
    Map<String, long[]> byName = new HashMap<>();
    inputs.forEach(name -> byName.put(name, requireNonNull(byPosition.get("" + byName.size()))));
    return byName;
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
