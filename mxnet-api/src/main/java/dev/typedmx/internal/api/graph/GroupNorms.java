package dev.typedmx.internal.api.graph;

import static dev.typedmx.internal.api.Operators.OP_BROADCAST_ADD;
import static dev.typedmx.internal.api.Operators.OP_BROADCAST_MUL;
import static dev.typedmx.internal.api.Operators.OP_ONES_LIKE;
import static dev.typedmx.internal.api.Operators.OP_RESHAPE;
import static dev.typedmx.internal.api.Operators.OP_RESHAPE_LIKE;
import static dev.typedmx.internal.api.Operators.OP_SLICE_AXIS;
import static dev.typedmx.internal.api.Operators.OP_ZEROS_LIKE;

import dev.typedmx.internal.symbol.Node;
import dev.typedmx.internal.symbol.Node.Entry;
import dev.typedmx.spi.Operator;
import java.util.List;
import java.util.Map;

/**
 * A group normalization scaled and shifted each group until MXNet 2.0, and then each channel.
 * Either is restated with one channel to a group, where the two agree.
 */
final class GroupNorms {
  private final Node node;
  private final Entry data;
  private final String groups;

  private GroupNorms(Node node) {
    this.node = node;
    data = node.inputs().get(0);
    groups = node.attributes().getOrDefault("num_groups", "1");
  }

  /** For a node of the older kind. */
  static Splice byGroup(Node node) {
    GroupNorms norm = new GroupNorms(node);
    Node grouped = norm.grouped(node.inputs().get(1), node.inputs().get(2));
    return norm.outputs(grouped.output(), grouped);
  }

  /** For a node of the newer kind. */
  static Splice byChannel(Node node) {
    return new GroupNorms(node).scalingAfterwards();
  }

  private Splice scalingAfterwards() {
    Entry gamma = node.inputs().get(1);
    Map<String, String> first = Map.of("axis", "0", "begin", "0", "end", groups);
    Entry each = call(OP_SLICE_AXIS, "_each", first, gamma);
    Entry ones = call(OP_ONES_LIKE, "_gamma", Map.of(), each);
    Node grouped = grouped(ones, call(OP_ZEROS_LIKE, "_beta", Map.of(), each));
    Entry plain = call(OP_RESHAPE_LIKE, "_plain", Map.of(), grouped.output(), data);
    Entry rows = reshape("_rows", plain, "(0,0,-1)");
    Entry scales = reshape("_scales", gamma, "(1,-1,1)");
    Entry shifts = reshape("_shifts", node.inputs().get(2), "(1,-1,1)");
    Entry product = call(OP_BROADCAST_MUL, "_product", Map.of(), rows, scales);
    return outputs(call(OP_BROADCAST_ADD, "_shifted", Map.of(), product, shifts), grouped);
  }

  private Node grouped(Entry gamma, Entry beta) {
    Entry channels = reshape("_groups", data, "(0," + groups + ",-1)");
    return node.withName(node.name() + "_scaled").withInputs(List.of(channels, gamma, beta));
  }

  /** The values in the data's shape, and then any moments. */
  private Splice outputs(Entry values, Node grouped) {
    Entry result = call(OP_RESHAPE_LIKE, "", Map.of(), values, data);
    return index -> index == 0 ? result : new Entry(grouped, index);
  }

  private Entry reshape(String suffix, Entry input, String shape) {
    return call(OP_RESHAPE, suffix, Map.of("shape", shape), input);
  }

  private Entry call(Operator op, String suffix, Map<String, String> parameters, Entry... inputs) {
    return Node.call(op.name(), node.name() + suffix, parameters, inputs).output();
  }
}
