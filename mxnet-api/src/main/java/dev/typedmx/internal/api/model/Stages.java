package dev.typedmx.internal.api.model;

import static java.util.Objects.requireNonNull;

import dev.typedmx.internal.api.Operators;
import dev.typedmx.internal.api.Operators.Group;
import dev.typedmx.internal.api.graph.PrecisionNotes;
import dev.typedmx.internal.api.lowering.Bfloat16Layers;
import dev.typedmx.internal.symbol.Graph;
import dev.typedmx.internal.symbol.Node;
import dev.typedmx.internal.symbol.Node.Entry;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * Cuts a graph at the nodes that must be calls of their own, because a guard reads their values or
 * a substitute may answer them. What lies between those becomes parts, for the library to compile.
 */
final class Stages {
  /** The operator of a node that stands for a part. */
  static final String PART = "part";

  private final Set<String> taken;
  // For each result of the graph, the same in the graph of stages.
  private final Map<Entry, Entry> outer = new HashMap<>();

  private Stages(Graph graph) {
    taken = graph.variables().keySet();
  }

  /** Whether the library can run all of a graph at once. */
  static boolean isOnePart(Graph graph) {
    return graph.nodes().stream().noneMatch(Stages::needsCall);
  }

  /** A graph that computes the same with variables, such nodes and parts. */
  static Graph of(Graph graph) {
    // Calls are in the even stages and parts in the odd ones, each as early as its inputs allow.
    Map<Node, Integer> stageOf = new HashMap<>();
    Map<Integer, List<Node>> stages = new TreeMap<>();
    Set<Entry> crossing = new HashSet<>(graph.heads());
    for (Node node : graph.nodes()) {
      int ready =
          node.inputs().stream()
              .mapToInt(in -> requireNonNull(stageOf.get(in.node())))
              .max()
              .orElse(0);
      int stage = (ready % 2 == 0) == isOutside(node) ? ready : ready + 1;
      stageOf.put(node, stage);
      stages.computeIfAbsent(stage, key -> new ArrayList<>()).add(node);
      node.inputs().stream()
          .filter(in -> requireNonNull(stageOf.get(in.node())) != stage)
          .filter(in -> isOutside(node) || !isRepeated(in.node()))
          .forEach(crossing::add);
    }
    Stages cut = new Stages(graph);
    stages.forEach(
        (stage, nodes) -> {
          if (stage % 2 == 0) {
            nodes.forEach(
                node -> cut.link(node.outputs(), node.withInputs(cut.outer(node.inputs()))));
          } else {
            cut.addPart(nodes, crossing);
          }
        });
    return new Graph(cut.outer(graph.heads()));
  }

  /** A part that is just one node, and takes its inputs. */
  static Node partOf(Node node) {
    List<Entry> variables = new ArrayList<>();
    for (int i = 0; i < node.inputs().size(); i++) {
      variables.add(Node.variable(node.name() + "#" + i, Map.of()).output());
    }
    Graph part = new Graph(node.withInputs(variables).outputs());
    return Node.enclosing(PART, node.name(), Map.of(), node.inputs(), part);
  }

  /** After a result whose size depends on values, the guards have new shapes to check. */
  private static boolean needsCall(Node node) {
    return !node.isVariable()
        && (ControlFlow.runs(node)
            || Group.SIZED_BY_VALUES.has(node.op())
            || Operators.named(node.op()).needsCall(node.parameters(), node.inputs().size()));
  }

  /** A part has too little to infer the extents of a new array from. */
  private static boolean isOutside(Node node) {
    return node.inputs().isEmpty() || needsCall(node);
  }

  /** Each part has its own cast of a weight, behind which its layers find it as it is stored. */
  private static boolean isRepeated(Node node) {
    return Bfloat16Layers.isWidenedWeight(node) && !needsCall(node);
  }

  private void addPart(List<Node> nodes, Set<Entry> crossing) {
    Map<Entry, Entry> inner = new HashMap<>();
    Map<Node, Entry> feeds = new HashMap<>();
    List<Entry> needed = new ArrayList<>();
    for (Node node : nodes) {
      node.inputs().forEach(input -> bringIn(input, inner, feeds));
      Node copy = node.withInputs(node.inputs().stream().map(inner::get).toList());
      node.outputs().forEach(output -> inner.put(output, new Entry(copy, output.index())));
      node.outputs().stream().filter(crossing::contains).forEach(needed::add);
    }
    Graph part = new Graph(needed.stream().map(inner::get).toList());
    List<Entry> inputs = part.variables().values().stream().map(feeds::get).toList();
    link(needed, Node.enclosing(PART, nodes.get(0).name(), Map.of(), inputs, part));
  }

  /** Gives a part what stands for a result inside it, and what feeds that from outside. */
  private void bringIn(Entry result, Map<Entry, Entry> inner, Map<Node, Entry> feeds) {
    Node source = result.node();
    if (inner.containsKey(result)) {
      return;
    } else if (isRepeated(source)) {
      bringIn(source.inputs().get(0), inner, feeds);
      inner.put(result, result);
      return;
    }
    Node variable = source.isVariable() ? source : newVariable(feeds.size(), result);
    inner.put(result, variable.output());
    feeds.put(variable, requireNonNull(outer.get(result)));
  }

  private Node newVariable(int number, Entry result) {
    StringBuilder name = new StringBuilder("staged" + number);
    while (taken.contains(name.toString())) {
      name.append('_');
    }
    return Node.variable(name.toString(), PrecisionNotes.of(result));
  }

  private void link(List<Entry> results, Node node) {
    for (int i = 0; i < results.size(); i++) {
      outer.put(results.get(i), new Entry(node, i));
    }
  }

  private List<Entry> outer(List<Entry> entries) {
    return entries.stream().map(entry -> requireNonNull(outer.get(entry))).toList();
  }
}
