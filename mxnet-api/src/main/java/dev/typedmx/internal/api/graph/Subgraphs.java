package dev.typedmx.internal.api.graph;

import static dev.typedmx.internal.api.Operators.OP_BATCH_NORM;
import static dev.typedmx.internal.api.Operators.OP_CONVOLUTION;
import static dev.typedmx.internal.api.Operators.OP_FULLY_CONNECTED;

import dev.typedmx.internal.api.Operators.Group;
import dev.typedmx.internal.symbol.GraphException;
import dev.typedmx.internal.symbol.Node;
import dev.typedmx.internal.symbol.Signature;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Checks how a node is wired to its subgraphs, which the library takes on trust. */
final class Subgraphs {
  private final Node node;

  private Subgraphs(Node node) {
    this.node = node;
  }

  static boolean areNeededBy(String op) {
    return Stream.of(Group.FOREACH, Group.WHILE_LOOP, Group.COND, Group.FUSED)
        .anyMatch(group -> group.has(op));
  }

  /** The signature of a node whose operator needs subgraphs, which are already checked. */
  static Signature check(Node node) throws GraphException {
    return Signature.unnamed(new Subgraphs(node).outputs());
  }

  private int outputs() throws GraphException {
    if (Group.FOREACH.has(node.op())) {
      return foreach();
    }
    if (Group.WHILE_LOOP.has(node.op())) {
      return whileLoop();
    }
    return Group.COND.has(node.op()) ? cond() : fused();
  }

  private int foreach() throws GraphException {
    int outputs = outputsOfControlFlow(1, 0);
    List<Long> places = new ArrayList<>(places("in_data_locs"));
    require(!places.isEmpty(), "it has nothing to loop over");
    places.addAll(places("in_state_locs"));
    places.addAll(places("remain_locs"));
    places.sort(null);
    require(
        places.equals(LongStream.range(0, node.inputs().size()).boxed().toList())
            && places.size() == variables(0),
        "its inputs do not match the body's variables one to one");
    int states = places("in_state_locs").size();
    checkStates(outputs, states);
    if (!Group.CLASSIC_CONTROL_FLOW.has(node.op())) {
      require(placesBelow("in_state_index", states).size() == states, "in_state_index is short");
    }
    return outputs;
  }

  private int whileLoop() throws GraphException {
    int outputs = outputsOfControlFlow(2, 1);
    checkCondition();
    checkFeeds("func_input_locs", 1);
    checkStates(outputs, placesBelow("func_var_locs", variables(1)).size());
    require(Tuples.single(node, "max_iterations") > 0, "max_iterations is not positive");
    return outputs;
  }

  private int cond() throws GraphException {
    int outputs = outputsOfControlFlow(3, 1);
    checkCondition();
    checkFeeds("then_input_locs", 1);
    checkFeeds("else_input_locs", 2);
    require(heads(2) == outputs, "its branches differ in their number of outputs");
    return outputs;
  }

  /** Quantized operators also take and give the ranges of their arrays. */
  private int fused() throws GraphException {
    require(node.subgraphs().size() == 1, "it needs one subgraph");
    String core =
        Group.FUSED_CONVOLUTION.has(node.op())
            ? OP_CONVOLUTION.name()
            : Group.FUSED_DENSE.has(node.op()) ? OP_FULLY_CONNECTED.name() : null;
    List<String> inside = node.subgraphs().get(0).nodes().stream().map(Node::op).toList();
    require(core == null || inside.contains(core), "its subgraph has no " + core);
    require(
        !node.flag("with_bn", false) || inside.contains(OP_BATCH_NORM.name()),
        "it has no " + OP_BATCH_NORM);
    boolean quantized = node.flag("quantized", false);
    require(
        quantized ? node.inputs().size() > variables(0) : node.inputs().size() == variables(0),
        "its inputs do not match its subgraph's variables");
    return quantized && !node.flag("enable_float_output", false) ? 3 : heads(0);
  }

  private int outputsOfControlFlow(int subgraphs, int body) throws GraphException {
    require(node.subgraphs().size() == subgraphs, "it needs " + subgraphs + " subgraphs");
    boolean numpy = !Group.CLASSIC_CONTROL_FLOW.has(node.op());
    require(
        !(numpy && node.parameters().isEmpty()),
        "MXNet 2.0.0b1 exports npx control flow without its parameters, and cannot load it itself");
    require(
        Tuples.single(node, "num_args") == node.inputs().size() + (numpy ? 0 : subgraphs),
        "num_args does not count its inputs");
    require(
        Tuples.single(node, "num_outputs") == heads(body),
        "num_outputs does not count its subgraph's outputs");
    return heads(body);
  }

  private void checkCondition() throws GraphException {
    require(heads(0) == 1, "its condition has several outputs");
    checkFeeds("cond_input_locs", 0);
  }

  private void checkStates(int outputs, int states) throws GraphException {
    require(
        states <= outputs && Tuples.single(node, "num_out_data") == outputs - states,
        "num_out_data does not count the outputs that are not states");
  }

  private void checkFeeds(String key, int subgraph) throws GraphException {
    require(
        placesBelow(key, node.inputs().size()).size() == variables(subgraph),
        key + " does not have a place for each variable of its subgraph");
  }

  private List<Long> placesBelow(String key, long end) throws GraphException {
    require(places(key).stream().allMatch(at -> at >= 0 && at < end), key + " is out of range");
    return places(key);
  }

  private List<Long> places(String key) {
    return Tuples.parse(node.attributes().get(key));
  }

  private long variables(int subgraph) {
    return node.subgraphs().get(subgraph).nodes().stream().filter(Node::isVariable).count();
  }

  private int heads(int subgraph) {
    return node.subgraphs().get(subgraph).heads().size();
  }

  private void require(boolean holds, String problem) throws GraphException {
    if (!holds) {
      throw new GraphException(node + " is malformed: " + problem);
    }
  }
}
