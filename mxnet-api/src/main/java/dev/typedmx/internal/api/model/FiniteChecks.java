package dev.typedmx.internal.api.model;

import static dev.typedmx.internal.api.Operators.OP_ALL_FINITE;
import static dev.typedmx.internal.api.Operators.OP_BLOCK_GRAD;
import static dev.typedmx.internal.api.Operators.OP_SOFTMAX;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Scope;
import dev.typedmx.internal.api.Operators.Group;
import dev.typedmx.internal.api.steps.StepScope;
import dev.typedmx.internal.symbol.Graph;
import dev.typedmx.internal.symbol.Node;
import dev.typedmx.internal.symbol.Node.Entry;
import dev.typedmx.spi.Trait;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * oneDNN's rectifiers, softmaxes and max pooling turn a NaN into numbers, and the kernels that keep
 * it are far slower. So a compiled graph has the quick ones, and gains outputs that are all 1 if
 * they met only finite values. Otherwise the request is answered call by call.
 *
 * @param graph the graph with those outputs after its own
 * @param trusted the parameters that it takes to be finite
 */
record FiniteChecks(Graph graph, Set<String> trusted) {
  /** Whether a node is one of those. */
  static boolean cover(Node node) {
    return compares(node) || Group.SOFTMAX.has(node.op());
  }

  private static boolean compares(Node node) {
    return Rewrites.isRelu(node) || Group.MAX_POOLING.has(node.op(), node.attributes());
  }

  static FiniteChecks of(Graph graph, Set<String> parameters) {
    // The layers that take feature maps make finite ones of finite ones, short of overflow.
    Set<Node> finite = new HashSet<>();
    Set<Entry> entering = new LinkedHashSet<>();
    Set<Entry> checked = new LinkedHashSet<>();
    boolean rectifies = false;
    for (Node node : graph.nodes()) {
      boolean onMaps =
          PlainLayouts.has(node, Trait.TAKES_BLOCKED)
              && node.inputs().stream().anyMatch(input -> finite.contains(input.node()));
      boolean hides = compares(node) || !node.subgraphs().isEmpty();
      if (onMaps || hides || PlainLayouts.has(node, Trait.BLOCKS_RESULT)) {
        node.inputs().stream().filter(in -> !finite.contains(in.node())).forEach(entering::add);
        finite.add(node);
        rectifies |= hides;
      } else if (Group.SOFTMAX.has(node.op())) {
        // A softmax leaves some of its NaN, and may well be given the infinities of a mask.
        checked.add(node.op().equals(OP_SOFTMAX.name()) ? node.output() : node.inputs().get(0));
      }
    }
    Set<String> trusted = new HashSet<>();
    for (Entry entry : rectifies ? entering : Set.<Entry>of()) {
      Node source = Rewrites.uncopied(entry);
      if (source.isVariable() && parameters.contains(source.name())) {
        trusted.add(source.name());
      } else {
        checked.add(entry);
      }
    }
    List<Entry> heads = new ArrayList<>(graph.heads());
    for (Entry array : checked) {
      // MXNet 1.9 compiles no graph whose outputs it could not differentiate.
      Node check = Node.call(OP_ALL_FINITE.name(), "finite", Map.of(), array);
      heads.add(
          Node.call(OP_BLOCK_GRAD.name(), "finite_constant", Map.of(), check.output()).output());
    }
    return new FiniteChecks(new Graph(heads), trusted);
  }

  /** Whether parameters have only finite values. */
  static boolean holdFor(Scope mx, Collection<NDArray> arrays) {
    return StepScope.compute(
        mx,
        s ->
            passed(
                arrays.stream()
                    .filter(
                        array -> array.dtype().isFloatingPoint() && array.dtype() != DType.BFLOAT16)
                    .map(s.nd::allFinite)
                    .toList()));
  }

  static boolean passed(List<NDArray> checks) {
    return checks.stream().allMatch(check -> check.item() != 0);
  }
}
