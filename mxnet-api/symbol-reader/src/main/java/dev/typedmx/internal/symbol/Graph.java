package dev.typedmx.internal.symbol;

import static java.util.Objects.requireNonNull;

import dev.typedmx.internal.symbol.Node.Entry;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** Some outputs, and all the nodes that they need. No method recurses along the inputs. */
public final class Graph {
  private final List<Entry> heads;
  private final List<Node> nodes;

  private record Visit(Node node, Iterator<Entry> inputs) {}

  /** The graph that computes these outputs. */
  public Graph(List<Entry> heads) {
    this.heads = List.copyOf(heads);
    List<Node> order = new ArrayList<>();
    Set<Node> seen = new HashSet<>();
    Deque<Visit> path = new ArrayDeque<>();
    Iterator<Entry> remaining = heads.iterator();
    while (remaining.hasNext() || !path.isEmpty()) {
      Iterator<Entry> next = path.isEmpty() ? remaining : path.element().inputs();
      if (!next.hasNext()) {
        order.add(path.pop().node());
        continue;
      }
      Node node = next.next().node();
      if (seen.add(node)) {
        path.push(new Visit(node, node.inputs().iterator()));
      }
    }
    nodes = List.copyOf(order);
  }

  public List<Entry> heads() {
    return heads;
  }

  /** Each node after its inputs, in the library's own order. */
  public List<Node> nodes() {
    return nodes;
  }

  /** The variables by name. Several of one name stand for one array, and the first is given. */
  public Map<String, Node> variables() {
    Map<String, Node> variables = new LinkedHashMap<>();
    nodes.stream().filter(Node::isVariable).forEach(n -> variables.putIfAbsent(n.name(), n));
    return variables;
  }

  /** The variables that operators overwrite, such as moving means, in subgraphs too. */
  public Set<String> overwritten() {
    Set<String> names = new HashSet<>();
    for (Node node : nodes) {
      node.signature().overwritten().stream()
          .map(position -> node.inputs().get(position).node())
          .filter(Node::isVariable)
          .forEach(variable -> names.add(variable.name()));
      node.subgraphs().forEach(subgraph -> names.addAll(subgraph.overwritten()));
    }
    return names;
  }

  /** How often each result is an input of a node, or an output of the graph. */
  public Map<Entry, Integer> uses() {
    Map<Entry, Integer> uses = new HashMap<>();
    heads.forEach(head -> uses.merge(head, 1, Integer::sum));
    nodes.forEach(node -> node.inputs().forEach(input -> uses.merge(input, 1, Integer::sum)));
    return uses;
  }

  /** The variables that pass a test, and all that is computed from them. */
  public Set<Node> downstreamOf(Predicate<String> variable) {
    Set<Node> reached = new HashSet<>();
    for (Node node : nodes) {
      if (node.isVariable()
          ? variable.test(node.name())
          : node.inputs().stream().anyMatch(input -> reached.contains(input.node()))) {
        reached.add(node);
      }
    }
    return reached;
  }

  /**
   * A graph with each node replaced, in the order of {@link #nodes}.
   *
   * @param change is given a node whose inputs are already replaced
   */
  public Graph map(UnaryOperator<Node> change) {
    return mapWithOriginals((original, node) -> change.apply(node));
  }

  /** The same, for a change that is first given the node as it was. */
  public Graph mapWithOriginals(BinaryOperator<Node> change) {
    Map<Node, Node> replaced = new HashMap<>();
    UnaryOperator<Entry> follow = e -> new Entry(requireNonNull(replaced.get(e.node())), e.index());
    for (Node node : nodes) {
      replaced.put(
          node, change.apply(node, node.withInputs(node.inputs().stream().map(follow).toList())));
    }
    return new Graph(heads.stream().map(follow).toList());
  }
}
