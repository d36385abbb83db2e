package dev.typedmx.internal.symbol;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * An operator call or a variable. Nodes are equal only to themselves, since comparing their inputs
 * would recurse as deep as the graph.
 */
public final class Node {
  static final String VARIABLE = "null";

  private final String op;
  private final String name;
  private final Map<String, String> attributes;
  private final List<Entry> inputs;
  private final List<Graph> subgraphs;
  private final Signature signature;

  /** One output of a node. */
  public record Entry(Node node, int index) {
    /** What Python calls it, such as {@code fc1_output}. */
    public String name() {
      return node.isVariable() ? node.name : node.name + "_" + node.signature.outputs().get(index);
    }
  }

  public Node(
      String op,
      String name,
      Map<String, String> attributes,
      List<Entry> inputs,
      List<Graph> subgraphs,
      Signature signature) {
    this.op = op;
    this.name = name;
    this.attributes = Map.copyOf(attributes);
    this.inputs = List.copyOf(inputs);
    this.subgraphs = List.copyOf(subgraphs);
    this.signature = signature;
  }

  /** A call of an operator that has one output, and overwrites no input. */
  public static Node call(String op, String name, Map<String, String> attributes, Entry... inputs) {
    return new Node(op, name, attributes, List.of(inputs), List.of(), Signature.PLAIN);
  }

  /** A call of an operator that stands for a graph, whose variables are its inputs in turn. */
  public static Node enclosing(
      String op, String name, Map<String, String> attributes, List<Entry> inputs, Graph inside) {
    return new Node(
        op, name, attributes, inputs, List.of(inside), Signature.unnamed(inside.heads().size()));
  }

  /** An input or a parameter. */
  public static Node variable(String name, Map<String, String> attributes) {
    return call(VARIABLE, name, attributes);
  }

  public String op() {
    return op;
  }

  public String name() {
    return name;
  }

  /** The operator's parameters, and notes, whose keys begin and end with two underscores. */
  public Map<String, String> attributes() {
    return attributes;
  }

  public List<Entry> inputs() {
    return inputs;
  }

  public List<Graph> subgraphs() {
    return subgraphs;
  }

  public Signature signature() {
    return signature;
  }

  public boolean isVariable() {
    return op.equals(VARIABLE);
  }

  /** The attributes that are not notes. */
  public Map<String, String> parameters() {
    Map<String, String> parameters = new TreeMap<>(attributes);
    parameters.keySet().removeIf(Node::isNote);
    return parameters;
  }

  /** A boolean attribute, in any spelling that the library takes. */
  public boolean flag(String key, boolean fallback) {
    String value = attributes.get(key);
    return value == null ? fallback : value.strip().matches("(?i)true|1");
  }

  /** The first output. */
  public Entry output() {
    return new Entry(this, 0);
  }

  /** All the outputs. */
  public List<Entry> outputs() {
    return IntStream.range(0, signature.outputs().size())
        .mapToObj(i -> new Entry(this, i))
        .toList();
  }

  public Node withOp(String other) {
    return new Node(other, name, attributes, inputs, subgraphs, signature);
  }

  public Node withName(String other) {
    return new Node(op, other, attributes, inputs, subgraphs, signature);
  }

  public Node with(String key, String value) {
    Map<String, String> changed = new TreeMap<>(attributes);
    changed.put(key, value);
    return new Node(op, name, changed, inputs, subgraphs, signature);
  }

  public Node withInput(int position, Entry input) {
    List<Entry> changed = new ArrayList<>(inputs);
    changed.set(position, input);
    return withInputs(changed);
  }

  public Node without(String... keys) {
    Map<String, String> changed = new TreeMap<>(attributes);
    List.of(keys).forEach(changed::remove);
    return new Node(op, name, changed, inputs, subgraphs, signature);
  }

  public Node withInputs(List<Entry> others) {
    return new Node(op, name, attributes, others, subgraphs, signature);
  }

  static boolean isNote(String key) {
    return key.length() > 4 && key.startsWith("__") && key.endsWith("__");
  }

  @Override
  public String toString() {
    return "node " + Names.quote(name) + (isVariable() ? "" : " (" + op + ")");
  }
}
