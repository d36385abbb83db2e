package dev.typedmx.internal.api.model;

import static java.util.Objects.requireNonNull;

import dev.typedmx.MXNetException;
import dev.typedmx.NDArray;
import dev.typedmx.Scope;
import dev.typedmx.api.ops.Np;
import dev.typedmx.internal.api.Operators;
import dev.typedmx.internal.api.Operators.Group;
import dev.typedmx.internal.api.graph.Traits;
import dev.typedmx.internal.api.layers.BatchNorms;
import dev.typedmx.internal.api.lowering.Rewrites;
import dev.typedmx.internal.api.steps.StepScope;
import dev.typedmx.internal.edge.NDArrays;
import dev.typedmx.internal.edge.Scopes;
import dev.typedmx.internal.symbol.Graph;
import dev.typedmx.internal.symbol.Node;
import dev.typedmx.internal.symbol.Node.Entry;
import dev.typedmx.spi.Call;
import dev.typedmx.spi.Operator;
import dev.typedmx.spi.Trait;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;

/**
 * Runs a graph as one call for each node, so that it means just what those calls mean: with their
 * guards, substitutes and gradients, in the scope's modes.
 */
public final class Interpreter {
  /** Answers a node. The scope is to own the results. */
  interface Caller {
    List<NDArray> call(Scope mx, Node node, List<NDArray> inputs);
  }

  private Interpreter() {}

  /** Whether a node is one that only the library can run, such as one that Python quantized. */
  public static boolean cannotCall(Node node) {
    return Group.COMPILED_ONLY.has(node.op())
        || (!node.subgraphs().isEmpty() && !ControlFlow.runs(node));
  }

  /** Whether the library, given a graph just as it is, may predict something else than this. */
  public static boolean isNeededBy(Graph graph) {
    return !Stages.isOnePart(graph)
        || graph.nodes().stream()
            .anyMatch(
                node ->
                    Traits.has(node, Trait.BLOCKS_WEIGHT)
                        || Traits.has(node, Trait.PERMUTES_RESULT)
                        || FiniteChecks.cover(node));
  }

  /** The graph's outputs, as new arrays of the scope. */
  public static List<NDArray> run(Scope mx, Graph graph, Function<String, NDArray> variables) {
    return new Stacks(settled(graph, variables)).run(mx, variables);
  }

  /** Predicts call by call, only to show each input and each result to an observer. */
  public static void observe(
      Scope mx, Network network, Map<String, NDArray> inputs, BiConsumer<Entry, NDArray> observer) {
    Function<String, NDArray> variables = name -> network.operand(name, inputs);
    Graph settled = settled(network.served, variables);
    Map<Node, Node> originals = new HashMap<>();
    for (Node node : network.served.nodes()) {
      originals.put(settled.nodes().get(originals.size()), node);
      if (node.isVariable() && !network.arrays.containsKey(node.name())) {
        observer.accept(node.output(), variables.apply(node.name()));
      }
    }
    watch(
        mx,
        settled,
        variables,
        (node, results) -> {
          for (int i = 0; i < results.size(); i++) {
            observer.accept(new Entry(requireNonNull(originals.get(node)), i), results.get(i));
          }
        });
  }

  /** The graph with no extent left to inference. */
  static Graph settled(Graph graph, Function<String, NDArray> variables) {
    return OpenExtents.areIn(graph)
        ? OpenExtents.settled(graph, OpenExtents.shapes(graph, variables))
        : graph;
  }

  /** The same, for a graph that leaves no extent to inference. */
  static List<NDArray> run(
      Scope mx, Graph graph, Function<String, NDArray> variables, Caller caller) {
    Map<Entry, Integer> usesLeft = graph.uses();
    Map<Entry, NDArray> arrays = new HashMap<>();
    List<NDArray> outputs = new ArrayList<>();
    try {
      for (Node node : graph.nodes()) {
        if (node.isVariable()) {
          continue;
        }
        List<NDArray> inputs =
            node.inputs().stream().map(in -> array(in, arrays, variables)).toList();
        List<NDArray> results = caller.call(mx, node, inputs);
        for (int i = 0; i < results.size(); i++) {
          arrays.put(new Entry(node, i), results.get(i));
        }
        for (Entry input : node.inputs()) {
          if (usesLeft.merge(input, -1, Integer::sum) == 0 && !input.node().isVariable()) {
            requireNonNull(arrays.remove(input)).close();
          }
        }
      }
      Set<Entry> given = new HashSet<>();
      for (Entry head : graph.heads()) {
        NDArray array = array(head, arrays, variables);
        outputs.add(!head.node().isVariable() && given.add(head) ? array : Np.on(mx).copy(array));
      }
      arrays.keySet().removeAll(given);
      return List.copyOf(outputs);
    } catch (RuntimeException e) {
      outputs.forEach(NDArray::close);
      throw e;
    } finally {
      arrays.values().forEach(NDArray::close);
    }
  }

  /** Calls a node's operator and waits, so that even a kernel's failure names the node. */
  static List<NDArray> complete(Scope mx, Node node, List<NDArray> inputs) {
    List<NDArray> results = call(mx, node, inputs);
    try {
      return NDArrays.awaitAll(results);
    } catch (MXNetException e) {
      results.forEach(NDArray::close);
      String values = Failures.ranges(node, inputs);
      throw new MXNetException(e.kind(), "In " + node + values + ", " + e.getMessage(), e);
    }
  }

  /** Runs a graph that leaves no extent to inference, and shows each node's results. */
  static void watch(
      Scope mx,
      Graph graph,
      Function<String, NDArray> variables,
      BiConsumer<Node, List<NDArray>> watcher) {
    Caller watched =
        (scope, node, inputs) -> {
          List<NDArray> results = call(scope, node, inputs);
          watcher.accept(node, results);
          return results;
        };
    run(mx, graph, variables, watched).forEach(NDArray::close);
  }

  /** Calls a node's operator. A failure names the node. */
  static List<NDArray> call(Scope mx, Node node, List<NDArray> inputs) {
    return call(mx, node, inputs, false);
  }

  static List<NDArray> call(Scope mx, Node node, List<NDArray> inputs, boolean stacked) {
    List<Integer> overwritten = node.signature().overwritten();
    if (overwritten.isEmpty()
        || ControlFlow.runs(node)
        || Traits.has(node, Trait.READS_MODE)
        || Scopes.isTracing(mx)
        || mx.isRecording()) {
      return answer(mx, node, inputs, stacked);
    }
    // An optimizer's update would change the caller's arrays, or the model's.
    return StepScope.all(
        mx,
        s -> {
          List<NDArray> operands = new ArrayList<>(inputs);
          overwritten.forEach(at -> operands.set(at, s.nd.identity(inputs.get(at))));
          return answer(s, node, operands, stacked);
        });
  }

  private static List<NDArray> answer(Scope mx, Node node, List<NDArray> inputs, boolean stacked) {
    try {
      if (ControlFlow.runs(node)) {
        return ControlFlow.run(mx, node, inputs);
      }
      if (!stacked && !Rewrites.isBatchNorm(node)) {
        return mx.invoke(node.op(), inputs, node.parameters());
      }
      Operator operator = Operators.named(node.op());
      Call call = Call.of(mx, stacked ? operator.having(Trait.STACKED) : operator);
      call.inputs(0, "inputs", inputs);
      node.parameters().forEach(call::putText);
      return stacked ? call.all() : BatchNorms.withInverseStd(call.request());
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException("In " + node + ", " + e.getMessage(), e);
    } catch (MXNetException e) {
      throw new MXNetException(e.kind(), "In " + node + ", " + e.getMessage(), e);
    }
  }

  private static NDArray array(
      Entry entry, Map<Entry, NDArray> arrays, Function<String, NDArray> variables) {
    return entry.node().isVariable()
        ? variables.apply(entry.node().name())
        : requireNonNull(arrays.get(entry));
  }
}
