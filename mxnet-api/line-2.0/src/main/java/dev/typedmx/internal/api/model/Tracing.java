package dev.typedmx.internal.api.model;

import static java.util.Objects.requireNonNull;

import dev.typedmx.NDArray;
import dev.typedmx.Scope;
import dev.typedmx.Shape;
import dev.typedmx.internal.api.inference.InputRule;
import dev.typedmx.internal.api.steps.StepScope;
import dev.typedmx.internal.edge.Scopes;
import dev.typedmx.internal.symbol.Graph;
import dev.typedmx.internal.symbol.Names;
import dev.typedmx.internal.symbol.Node;
import dev.typedmx.internal.symbol.Role;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Supplier;

/** Makes a network of Java code, and finds out which shapes of inputs it is right for. */
public final class Tracing<S extends Scope> {
  private final Scope mx;
  private final Supplier<S> children;
  private final Map<String, NDArray> inputs;
  private final Map<String, NDArray> parameters;
  private final BiFunction<S, Map<String, NDArray>, List<NDArray>> function;

  /**
   * Checks the arguments of {@code MX.trace}. The function runs in the children, which are paused.
   */
  public Tracing(
      Scope mx,
      Supplier<S> children,
      Map<String, NDArray> inputs,
      Map<String, NDArray> parameters,
      BiFunction<S, Map<String, NDArray>, List<NDArray>> function) {
    if (Scopes.isTracing(mx)) {
      throw new IllegalStateException("Cannot start a trace inside another. Call the function.");
    }
    this.mx = mx;
    this.children = children;
    this.inputs = checked("input", requireNonNull(inputs, "inputs"));
    this.parameters = checked("parameter", requireNonNull(parameters, "parameters"));
    this.function = requireNonNull(function, "function");
    for (String name : this.inputs.keySet()) {
      if (this.parameters.containsKey(name)) {
        throw new IllegalArgumentException(Names.quote(name) + " names an input and a parameter");
      }
    }
  }

  private static Map<String, NDArray> checked(String kind, Map<String, NDArray> arrays) {
    Map<String, NDArray> copy = new LinkedHashMap<>(arrays);
    copy.forEach(
        (name, array) -> {
          String shown = "The " + kind + " " + Names.quote(requireNonNull(name, "A name is null"));
          if (name.isEmpty() || !Names.isPortable(name)) {
            throw new IllegalArgumentException(shown + " needs a name of printable characters");
          }
          if (requireNonNull(array, () -> shown + " is null").isClosed()) {
            throw new IllegalStateException(shown + " is closed");
          }
        });
    return copy;
  }

  /** Traces, and hands on the network with its constants, which then need an owner. */
  public <T> T run(BiFunction<Network, List<NDArray>, T> taker) {
    try (StepScope copies = StepScope.open(mx.device())) {
      Network network = network(copies);

      return taker.apply(
          network, network.arrays().stream().filter(array -> Scopes.holds(copies, array)).toList());
    }
  }

  private Network network(Scope copies) {
    TraceRun run = TraceRun.of(children, copies, inputs, parameters, function);
    Map<String, NDArray> arrays = new LinkedHashMap<>(parameters);
    arrays.putAll(run.constants());
    Graph noted = run.graph().map(node -> node.isVariable() ? note(node, arrays, run) : node);
    return new Network(noted, arrays, List.copyOf(inputs.keySet()), List.of());
  }

  /** Notes what Gluon does of a parameter, and what {@link InputRule} reads of an input. */
  private Node note(Node variable, Map<String, NDArray> arrays, TraceRun run) {
    NDArray stored = arrays.get(variable.name());
    NDArray array = stored != null ? stored : requireNonNull(inputs.get(variable.name()));
    long[] extents = run.extents().getOrDefault(variable.name(), array.shape().toArray());
    Node noted =
        variable
            .with("__shape__", Shape.of(extents).toString())
            .with("__dtype__", Integer.toString(InputRule.code(array.dtype())));
    return stored != null
        ? noted.with("__lr_mult__", "1.0").with("__wd_mult__", "1.0")
        : noted.with(Role.TRACED, "1");
  }
}
