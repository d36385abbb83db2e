package dev.typedmx.internal.api.inference;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.typedmx.ArrayType;
import dev.typedmx.Extent;
import dev.typedmx.MXNetException;
import dev.typedmx.NDArray;
import dev.typedmx.internal.edge.NDArrays;
import dev.typedmx.internal.symbol.Graph;
import dev.typedmx.internal.symbol.Node.Entry;
import dev.typedmx.internal.value.Layout;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The types of a model's arrays, inferred when they are first needed. They refuse no request: they
 * only word the refusal of one that the graph or its notes do not take.
 */
public final class ModelTypes {
  static final ArrayType ANY = ArrayType.parse("[...]");

  final Graph graph;
  final Map<String, NDArray> arrays;
  final Settler settler;
  private final List<InputRule> rules;
  private final Lock inferring = new ReentrantLock();
  private @Nullable Inferred inferred;

  /**
   * @param example inputs that the graph takes; none if none were found
   */
  private record Inferred(
      Map<String, ArrayType> inputs, Map<Entry, ArrayType> results, Map<String, Layout> example) {}

  /** The graph's variables that have no array are its inputs. */
  public ModelTypes(Graph graph, Map<String, NDArray> arrays, Settler settler) {
    this.graph = graph;
    this.arrays = arrays;
    this.settler = settler;
    rules =
        graph.variables().values().stream()
            .filter(variable -> !arrays.containsKey(variable.name()))
            .map(InputRule::of)
            .toList();
  }

  /** The inputs that the graph reads. */
  public List<String> inputNames() {
    return rules.stream().map(InputRule::name).toList();
  }

  public ArrayType ofInput(String name) {
    return inferred().inputs().getOrDefault(name, ANY);
  }

  public ArrayType of(Entry entry) {
    String name = entry.node().name();
    NDArray stored = entry.node().isVariable() ? arrays.get(name) : null;
    if (stored != null) {
      return typeOf(NDArrays.layout(stored));
    }
    return entry.node().isVariable()
        ? ofInput(name)
        : inferred().results().getOrDefault(entry, ANY);
  }

  /** Refuses inputs that are empty, or not as the graph's notes declare them. */
  public void checkDeclared(Map<String, NDArray> inputs) {
    checkDeclared(name -> NDArrays.layout(requireNonNull(inputs.get(name))));
  }

  void checkDeclared(Function<String, Layout> inputs) {
    for (InputRule rule : rules) {
      Layout layout = inputs.apply(rule.name());
      if (layout.shape().size() == 0) {
        throw new IllegalArgumentException(
            rule.name() + " is " + typeOf(layout) + ", but a model cannot take an empty array");
      }
      if (!rule.admits(layout)) {
        throw new IllegalArgumentException(
            "%s must be %s, but is %s%s"
                .formatted(
                    rule.name(),
                    ofInput(rule.name()),
                    typeOf(layout),
                    rule.breaksTracedExtents(layout)
                        ? ". Those extents are fixed because shapes were read in Java while the model was"
                            + " traced. Trace it for this shape."
                        : ""));
      }
    }
  }

  /**
   * The exception for a run that failed: one about the inputs if their shapes or dtypes are the
   * cause, and otherwise the same.
   */
  public RuntimeException explain(Map<String, NDArray> given, RuntimeException failure) {
    Map<String, Layout> variables = Layouts.of(given);
    variables.putAll(Layouts.of(arrays));
    DryRun run = DryRun.of(new NodeInference(), graph, settler, variables);
    if (run.succeeded()) {
      return failure;
    }
    Map<String, Long> sizes = new HashMap<>();
    Map<String, Layout> inputs = new LinkedHashMap<>();
    for (InputRule rule : rules) {
      Layout layout = requireNonNull(variables.get(rule.name()));
      inputs.put(rule.name(), layout);
      try {
        ofInput(rule.name()).check(rule.name(), layout.dtype(), layout.shape(), sizes);
      } catch (IllegalArgumentException misfit) {
        return new IllegalArgumentException(misfit.getMessage(), failure);
      }
    }
    Map<String, Layout> example = inferred().example();
    return new IllegalArgumentException(
        "The model cannot take %s.%s %s"
            .formatted(
                listed(inputs),
                example.isEmpty() ? "" : " It takes, for example, " + listed(example) + ".",
                failure instanceof MXNetException
                    ? requireNonNull(run.refusal()).getMessage()
                    : failure.getMessage()),
        failure);
  }

  Map<String, Layout> example() {
    return inferred().example();
  }

  private static String listed(Map<String, Layout> inputs) {
    return inputs.entrySet().stream()
        .map(input -> input.getKey() + ": " + typeOf(input.getValue()))
        .collect(joining(", ", "(", ")"));
  }

  private static ArrayType typeOf(Layout layout) {
    return ArrayType.of(layout.dtype(), layout.shape());
  }

  private Inferred inferred() {
    inferring.lock();
    try {
      if (inferred == null) {
        inferred = infer();
      }
      return inferred;
    } finally {
      inferring.unlock();
    }
  }

  private Inferred infer() {
    Prober prober = new Prober(graph, rules, Layouts.of(arrays), settler);
    Optional<Variations> found =
        ExampleSearch.find(prober).map(example -> new Variations(prober, example));
    Map<String, ArrayType> inputs = new HashMap<>();
    Map<Entry, ArrayType> results = new HashMap<>();
    if (found.isEmpty()) {
      rules.forEach(rule -> inputs.put(rule.name(), declared(rule)));
      return new Inferred(inputs, results, Map.of());
    }
    Variations variations = found.get();
    rules.forEach(rule -> inputs.put(rule.name(), variations.ofInput(rule.name())));
    graph.nodes().stream()
        .filter(node -> !node.isVariable())
        .flatMap(node -> node.outputs().stream())
        .forEach(entry -> results.put(entry, variations.of(entry)));
    return new Inferred(inputs, results, variations.example().layouts());
  }

  private static ArrayType declared(InputRule rule) {
    List<Extent> extents = new ArrayList<>();
    for (long extent : rule.extents()) {
      extents.add(rule.traced() && extent >= 0 ? new Extent.Fixed(extent) : Extent.Open.AXIS);
    }
    return ArrayType.of(
        rule.traced() ? rule.dtype() : null, rule.fixesRank() ? extents : ANY.extents());
  }
}
