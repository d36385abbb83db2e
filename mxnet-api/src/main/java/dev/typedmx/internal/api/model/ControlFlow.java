package dev.typedmx.internal.api.model;

import static java.util.Objects.requireNonNull;

import dev.typedmx.NDArray;
import dev.typedmx.Scope;
import dev.typedmx.Shape;
import dev.typedmx.internal.api.Operators.Group;
import dev.typedmx.internal.api.graph.Tuples;
import dev.typedmx.internal.api.indexing.Indexing;
import dev.typedmx.internal.api.indexing.Subscript;
import dev.typedmx.internal.api.steps.StepScope;
import dev.typedmx.internal.symbol.Graph;
import dev.typedmx.internal.symbol.Node;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/**
 * Runs the loops and branches of a graph. The library would run their bodies out of reach of the
 * guards, the substitutes and the care for layouts.
 */
final class ControlFlow {
  private final StepScope s;
  private final Node node;
  // For each output that has a slice for each step, the slices so far.
  private final List<List<NDArray>> slices = new ArrayList<>();

  private ControlFlow(StepScope s, Node node) {
    this.s = s;
    this.node = node;
    for (long i = Tuples.single(node, "num_out_data"); i > 0; i--) {
      slices.add(new ArrayList<>());
    }
  }

  static boolean runs(Node node) {
    return Group.CLASSIC_CONTROL_FLOW.has(node.op());
  }

  static List<NDArray> run(Scope mx, Node node, List<NDArray> inputs) {
    return StepScope.all(
        mx,
        s -> {
          ControlFlow flow = new ControlFlow(s, node);
          if (Group.FOREACH.has(node.op())) {
            return flow.foreach(inputs);
          }
          return Group.WHILE_LOOP.has(node.op())
              ? flow.whileLoop(new ArrayList<>(inputs))
              : flow.cond(inputs);
        });
  }

  private List<NDArray> foreach(List<NDArray> inputs) {
    NDArray[] arguments = new NDArray[inputs.size()];
    Iterator<NDArray> next = inputs.iterator();
    for (String key : List.of("in_data_locs", "in_state_locs", "remain_locs")) {
      places(key).forEach(place -> arguments[place] = next.next());
    }
    List<Integer> data = places("in_data_locs");
    long steps = steps(inputs.subList(0, data.size()));
    List<NDArray> states = List.of();
    for (long step = 0; step < steps; step++) {
      for (int i = 0; i < data.size(); i++) {
        arguments[data.get(i)] = Indexing.get(s, inputs.get(i), List.of(new Subscript.At(step)));
      }
      List<NDArray> previous = states;
      states = step(0, Arrays.asList(arguments));
      previous.forEach(NDArray::close);
      data.forEach(place -> arguments[place].close());
      Iterator<NDArray> state = states.iterator();
      places("in_state_locs").forEach(place -> arguments[place] = state.next());
    }
    return outputs(states);
  }

  private static long steps(List<NDArray> data) {
    List<Long> lengths =
        data.stream().map(a -> a.shape().ndim() == 0 ? 0 : a.shape().get(0)).distinct().toList();
    if (lengths.size() > 1 || lengths.get(0) == 0) {
      throw new IllegalArgumentException(
          "the arrays to loop over need one length above 0, but have " + lengths);
    }
    return lengths.get(0);
  }

  private List<NDArray> whileLoop(List<NDArray> inputs) {
    List<Integer> fed = places("func_input_locs");
    List<Integer> variables = places("func_var_locs").stream().map(fed::get).toList();
    variables.forEach(place -> inputs.set(place, s.np.copy(inputs.get(place))));
    long most = Tuples.single(node, "max_iterations");
    for (long step = 0; step < most && holds(inputs); step++) {
      Iterator<NDArray> state = step(1, select(inputs, "func_input_locs")).iterator();
      variables.forEach(place -> inputs.set(place, state.next()).close());
    }
    // The library has no shape for the slices of a loop that never ran, and gives one element.
    for (List<NDArray> output : slices) {
      NDArray zeros = output.isEmpty() ? s.np.zeros(Shape.of()) : s.np.zerosLike(output.get(0));
      for (long left = output.isEmpty() ? 1 : most - output.size(); left > 0; left--) {
        output.add(zeros);
      }
    }
    return outputs(variables.stream().map(inputs::get).toList());
  }

  private List<NDArray> cond(List<NDArray> inputs) {
    return holds(inputs)
        ? subgraph(1, select(inputs, "then_input_locs"))
        : subgraph(2, select(inputs, "else_input_locs"));
  }

  private boolean holds(List<NDArray> inputs) {
    try (NDArray condition = subgraph(0, select(inputs, "cond_input_locs")).get(0)) {
      return condition.item() != 0;
    }
  }

  /** Runs a loop's body, keeps its slices, and gives its new states. */
  private List<NDArray> step(int body, List<NDArray> arguments) {
    List<NDArray> results = subgraph(body, arguments);
    for (int i = 0; i < slices.size(); i++) {
      slices.get(i).add(results.get(i));
    }
    return results.subList(slices.size(), results.size());
  }

  private List<NDArray> outputs(List<NDArray> states) {
    List<NDArray> outputs = new ArrayList<>();
    slices.forEach(output -> outputs.add(s.np.stack(output)));
    outputs.addAll(states);
    return outputs;
  }

  /** Its variables take the arguments in turn, whatever their names. */
  private List<NDArray> subgraph(int index, List<NDArray> arguments) {
    Map<String, NDArray> named = new HashMap<>();
    Graph graph =
        node.subgraphs()
            .get(index)
            .map(
                inner -> {
                  if (!inner.isVariable()) {
                    return inner;
                  }
                  String name = Integer.toString(named.size());
                  named.put(name, arguments.get(named.size()));
                  return inner.withName(name);
                });
    return Interpreter.run(s, graph, name -> requireNonNull(named.get(name)));
  }

  private List<NDArray> select(List<NDArray> inputs, String key) {
    return places(key).stream().map(inputs::get).toList();
  }

  private List<Integer> places(String key) {
    return Tuples.parse(node.attributes().get(key)).stream().map(Long::intValue).toList();
  }
}
