package dev.typedmx.internal.api.model;

import dev.typedmx.NDArray;
import dev.typedmx.Scope;
import dev.typedmx.Shape;
import dev.typedmx.internal.api.graph.GraphWriter;
import dev.typedmx.internal.edge.NDArrays;
import dev.typedmx.internal.graph.NativeGraph;
import dev.typedmx.internal.symbol.Graph;
import dev.typedmx.internal.symbol.Node;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ObjLongConsumer;
import org.jspecify.annotations.Nullable;

/** Runs one prediction at a time of a network in {@link Stages}, with a runner for each part. */
final class StagedRunner {
  private final Network network;
  private final NativeGraph compiler;
  private final boolean wary;
  private final boolean open;
  // By the text of their parts, which the stages for any shapes have in common.
  private final Map<String, GraphRunner> runners = new HashMap<>();
  private final Map<Node, GraphRunner> runnersOfStages = new HashMap<>();
  private Map<String, Shape> settledFor = Map.of();
  private Graph stages;
  private @Nullable Graph apart;

  StagedRunner(Network network, NativeGraph compiler, boolean wary) {
    this.wary = wary;
    this.network = network;
    this.compiler = compiler;
    open = OpenExtents.areIn(network.served);
    stages = Stages.of(network.served);
  }

  /** As {@link GraphRunner#run}. */
  List<NDArray> run(Scope mx, Map<String, NDArray> inputs) {
    Function<String, NDArray> variables = name -> network.operand(name, inputs);
    Map<String, Shape> shapes = open ? OpenExtents.shapes(network.served, variables) : settledFor;
    if (!shapes.equals(settledFor)) {
      stages = Stages.of(OpenExtents.settled(network.served, shapes));
      settledFor = shapes;
      runnersOfStages.clear();
    }
    return NDArrays.awaitAll(Interpreter.run(mx, stages, variables, this::call));
  }

  /** Runs each node by itself, to its end, and tells its time in nanoseconds. */
  List<NDArray> runApart(Scope mx, Map<String, NDArray> inputs, ObjLongConsumer<Node> times) {
    Function<String, NDArray> variables = name -> network.operand(name, inputs);
    if (apart == null) {
      apart = Interpreter.settled(network.served, variables);
    }
    return Interpreter.run(
        mx,
        apart,
        variables,
        (scope, node, arrays) -> {
          long start = System.nanoTime();
          List<NDArray> results =
              Interpreter.cannotCall(node)
                  ? call(scope, Stages.partOf(node), arrays)
                  : Interpreter.complete(scope, node, arrays);
          times.accept(node, System.nanoTime() - start);
          return results;
        });
  }

  private List<NDArray> call(Scope mx, Node node, List<NDArray> inputs) {
    if (!node.op().equals(Stages.PART)) {
      return Interpreter.complete(mx, node, inputs);
    }
    Graph part = node.subgraphs().get(0);
    Map<String, NDArray> named = new HashMap<>();
    Iterator<NDArray> next = NDArrays.awaitAll(inputs).iterator();
    part.variables().keySet().forEach(name -> named.put(name, next.next()));
    named.keySet().removeAll(network.arrays.keySet());
    return runnersOfStages.computeIfAbsent(node, key -> runner(part)).run(mx, named);
  }

  private GraphRunner runner(Graph part) {
    return runners.computeIfAbsent(
        GraphWriter.json(part),
        json ->
            new GraphRunner(
                new Network(part, network.arrays, List.of(), List.of()), compiler, wary));
  }
}
