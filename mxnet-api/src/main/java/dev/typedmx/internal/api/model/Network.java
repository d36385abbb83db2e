package dev.typedmx.internal.api.model;

import static java.util.Objects.requireNonNull;

import dev.typedmx.ArrayType;
import dev.typedmx.NDArray;
import dev.typedmx.internal.api.NearNames;
import dev.typedmx.internal.api.inference.Inspection;
import dev.typedmx.internal.api.inference.ModelTypes;
import dev.typedmx.internal.api.inference.Summary;
import dev.typedmx.internal.symbol.Graph;
import dev.typedmx.internal.symbol.GraphException;
import dev.typedmx.internal.symbol.LossHeads;
import dev.typedmx.internal.symbol.Names;
import dev.typedmx.internal.symbol.Node;
import dev.typedmx.internal.symbol.Node.Entry;
import dev.typedmx.internal.symbol.Role;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** A checked graph with its arrays. It is immutable, and owns nothing. */
public final class Network {
  /** As it was loaded, with any loss heads. */
  final Graph graph;

  /** With no need of labels. */
  final Graph served;

  /** Parameters, auxiliary states and constants. */
  final Map<String, NDArray> arrays;

  final Set<String> auxiliary;
  final Set<String> labels;

  /** Inputs that a caller may give, though nothing uses them. */
  final List<String> spare;

  final ModelTypes types;

  private final Map<String, Node> variables;
  private final List<String> inputNames;
  private final List<String> needed;

  /** The listed inputs come first, whether or not the graph uses them. */
  Network(Graph graph, Map<String, NDArray> given, List<String> listed, List<String> spare) {
    this.graph = graph;
    this.spare = List.copyOf(spare);
    served = LossHeads.withoutLabels(graph);
    variables = served.variables();
    auxiliary = graph.overwritten();
    Map<String, NDArray> used = new LinkedHashMap<>(given);
    used.keySet().retainAll(variables.keySet());
    arrays = Collections.unmodifiableMap(used);
    labels = new LinkedHashSet<>(graph.variables().keySet());
    labels.removeAll(variables.keySet());
    types = new ModelTypes(served, arrays, OpenExtents::settled);
    needed = types.inputNames();
    Set<String> inputs = new LinkedHashSet<>(listed);
    inputs.addAll(needed);
    inputNames = List.copyOf(inputs);
  }

  /** Gives a graph's variables the saved arrays of their names. */
  public static Network of(Graph graph, Map<String, NDArray> saved) throws GraphException {
    return new Network(graph, ParameterBinding.of(graph, saved), List.of(), List.of());
  }

  /** Another network for the same inputs, whose graph has no loss heads. */
  public Network with(Graph other, Map<String, NDArray> given) {
    List<String> accepted = new ArrayList<>(spare);
    accepted.addAll(labels);
    return new Network(other, given, inputNames, accepted);
  }

  public Graph served() {
    return served;
  }

  /** Parameters, auxiliary states and constants. */
  public Map<String, NDArray> namedArrays() {
    return arrays;
  }

  public List<String> inputNames() {
    return inputNames;
  }

  public List<String> outputNames() {
    return graph.heads().stream().map(Entry::name).toList();
  }

  public Map<String, ArrayType> inputTypes() {
    checkArraysOpen();
    Map<String, ArrayType> found = new LinkedHashMap<>();
    inputNames.forEach(name -> found.put(name, types.ofInput(name)));
    return found;
  }

  public Map<String, ArrayType> outputTypes() {
    checkArraysOpen();
    Map<String, ArrayType> found = new LinkedHashMap<>();
    for (String name : outputNames()) {
      int position = found.size();
      found.put(
          found.containsKey(name) ? name + "#" + position : name,
          types.of(served.heads().get(position)));
    }
    return found;
  }

  /** For an export to another format. */
  public Inspection inspection() {
    checkArraysOpen();
    return new Inspection(types, Interpreter::watch);
  }

  /** See {@code Model.summary}. */
  public String summary() {
    checkArraysOpen();
    return Summary.of(served, types, parameters(false), parameters(true));
  }

  /** Parameters, auxiliary states and constants. */
  public Collection<NDArray> arrays() {
    return arrays.values();
  }

  /** The arrays that are not constants. */
  public Map<String, NDArray> parameters() {
    return select(name -> !isConstant(name));
  }

  /** The parameters that are auxiliary states, or those that are not. */
  public Map<String, NDArray> parameters(boolean states) {
    return select(name -> !isConstant(name) && auxiliary.contains(name) == states);
  }

  boolean isConstant(String name) {
    Node variable = variables.get(name);
    return variable != null && variable.attributes().containsKey(Role.CONSTANT);
  }

  private Map<String, NDArray> select(Predicate<String> name) {
    Map<String, NDArray> selected = new LinkedHashMap<>(arrays);
    selected.keySet().removeIf(name.negate());
    return Collections.unmodifiableMap(selected);
  }

  /** The name of each output of each layer, from the inputs on. */
  public List<String> layerNames() {
    return graph.nodes().stream().flatMap(node -> outputs(node).stream()).map(Entry::name).toList();
  }

  /** The part that computes one output, or all the outputs of one layer. */
  public Network upTo(String layer) {
    List<List<Entry>> byOutput = new ArrayList<>();
    List<List<Entry>> byLayer = new ArrayList<>();
    for (Node node : graph.nodes()) {
      outputs(node).stream()
          .filter(e -> e.name().equals(layer))
          .forEach(e -> byOutput.add(List.of(e)));
      if (!node.isVariable() && node.name().equals(layer)) {
        byLayer.add(outputs(node));
      }
    }
    List<List<Entry>> found = byOutput.isEmpty() ? byLayer : byOutput;
    if (found.size() != 1) {
      throw new IllegalArgumentException(
          found.isEmpty()
              ? unknownLayer(layer)
              : found.size() + " layers are named " + Names.quote(layer) + ", so it is ambiguous");
    }
    List<String> accepted = new ArrayList<>(spare);
    accepted.addAll(inputNames);
    accepted.addAll(labels);
    return new Network(new Graph(found.get(0)), arrays, List.of(), accepted);
  }

  private String unknownLayer(String layer) {
    List<String> known =
        graph.nodes().stream().filter(node -> !node.isVariable()).map(Node::name).toList();
    List<String> near = NearNames.nearest(layer.replaceFirst("_output$", ""), known);
    return "The model has no layer named "
        + Names.quote(layer)
        + (near.isEmpty() ? "." : ". Did you mean " + Names.list(near) + "?")
        + " layerNames() lists them all.";
  }

  private static List<Entry> outputs(Node node) {
    return node.isVariable() ? List.of() : node.outputs();
  }

  /** Whether a caller may give an input of this name. */
  public boolean accepts(String name) {
    return inputNames.contains(name) || labels.contains(name) || spare.contains(name);
  }

  /** Checks a caller's inputs, and gives them in a map that cannot change. */
  Map<String, NDArray> accept(Map<String, NDArray> inputs) {
    Map<String, NDArray> given = new HashMap<>(requireNonNull(inputs, "inputs"));
    given.forEach(
        (name, array) -> {
          requireNonNull(name, "An input's name is null");
          if (!accepts(name)) {
            throw wrongName("has no input named", name);
          }
          if (requireNonNull(array, () -> "The input " + Names.quote(name) + " is null")
              .isClosed()) {
            throw new IllegalStateException("The input " + Names.quote(name) + " is closed");
          }
        });
    for (String name : needed) {
      if (!given.containsKey(name)) {
        throw wrongName("was not given", name);
      }
    }
    checkArraysOpen();
    types.checkDeclared(given);
    return given;
  }

  void checkArraysOpen() {
    arrays.forEach(
        (name, array) -> {
          if (array.isClosed()) {
            throw new IllegalStateException(
                "The model's parameter "
                    + Names.quote(name)
                    + " is closed. Keep open the scope or the model that it came from.");
          }
        });
  }

  /** The arrays for some variables, in their order. */
  List<NDArray> operands(List<String> names, Map<String, NDArray> inputs) {
    List<NDArray> operands = new ArrayList<>(names.size());
    for (String name : names) {
      operands.add(operand(name, inputs));
    }
    return operands;
  }

  NDArray operand(String name, Map<String, NDArray> inputs) {
    NDArray stored = arrays.get(name);
    return stored != null ? stored : requireNonNull(inputs.get(name), name);
  }

  private IllegalArgumentException wrongName(String problem, String name) {
    return new IllegalArgumentException(
        "The model %s %s. Its inputs are %s."
            .formatted(problem, Names.quote(name), Names.list(inputNames)));
  }
}
