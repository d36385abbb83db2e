package dev.typedmx.codegen.symbol;

import static java.util.Comparator.comparing;
import static java.util.Comparator.comparingInt;

import dev.typedmx.codegen.symbol.Graph.Entry;
import dev.typedmx.codegen.symbol.Graph.Node;
import java.util.BitSet;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Tells a graph's inputs from its weights and labels. The file calls them all variables, so this
 * goes by MXNet's conventions.
 */
final class Variables {
  /** Gluon's names for the arguments of a block. */
  private static final Pattern DATA = Pattern.compile("data\\d*");

  /** Gluon gives these to each weight, whatever its name. */
  private static final List<String> WEIGHT_ATTRIBUTES =
      List.of("__init__", "__lr_mult__", "__wd_mult__");

  /** The symbol API names a weight after its role, and quantization adds to that. */
  private static final Pattern WEIGHT_NAME =
      Pattern.compile(
          "(^|[_.])(weight|bias|gamma|beta|parameters|(moving|running)_(mean|var|inv_var|avg))\\d*"
              + "(_quantize)?(_min|_max)?$");

  private Variables() {}

  /** The variables that inference reads, by name, in the graph's order. */
  static Map<String, Node> needed(Graph graph) {
    BitSet reached = new BitSet();
    graph.heads().forEach(head -> reached.set(head.node()));
    for (int i = reached.length() - 1; i >= 0; i = reached.previousSetBit(i - 1)) {
      readInInference(graph.nodes().get(i)).forEach(input -> reached.set(input.node()));
    }
    Map<String, Node> variables = new LinkedHashMap<>();
    reached.stream()
        .mapToObj(graph.nodes()::get)
        .filter(Node::isVariable)
        .forEach(variable -> variables.putIfAbsent(variable.name(), variable));
    return variables;
  }

  /** Those that are no weights, in the order in which Python's caller passes them. */
  static List<Node> inputs(Collection<Node> variables) {
    List<Node> inputs = variables.stream().filter(variable -> !isWeight(variable)).toList();
    // A graph lists variables as it first uses them, which may be data2, data0, data1.
    return inputs.stream().allMatch(Variables::isData)
        ? inputs.stream()
            .sorted(comparing(Node::name, comparingInt(String::length).thenComparing(s -> s)))
            .toList()
        : inputs;
  }

  /** A loss layer's name ends in "Output", and only its gradient depends on the label. */
  private static List<Entry> readInInference(Node node) {
    boolean hasLabel = node.operator().endsWith("Output") && node.inputs().size() == 2;
    return hasLabel ? node.inputs().subList(0, 1) : node.inputs();
  }

  private static boolean isWeight(Node variable) {
    // An attribute scope puts its learning rate on the data too.
    return !isData(variable)
        && (WEIGHT_ATTRIBUTES.stream().anyMatch(variable.attributes()::containsKey)
            || WEIGHT_NAME.matcher(variable.name()).find());
  }

  private static boolean isData(Node variable) {
    return DATA.matcher(variable.name()).matches();
  }
}
