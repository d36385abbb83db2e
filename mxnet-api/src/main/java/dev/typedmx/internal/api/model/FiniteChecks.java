package dev.typedmx.internal.api.model;

import static dev.typedmx.internal.api.Operators.OP_ADD_N;
import static dev.typedmx.internal.api.Operators.OP_ALL_FINITE;
import static dev.typedmx.internal.api.Operators.OP_BLOCK_GRAD;
import static dev.typedmx.internal.api.Operators.OP_EQUAL_SCALAR;
import static dev.typedmx.internal.api.Operators.OP_SOFTMAX;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Scope;
import dev.typedmx.internal.api.Operators.Group;
import dev.typedmx.internal.api.graph.PrecisionNotes;
import dev.typedmx.internal.api.graph.Traits;
import dev.typedmx.internal.api.lowering.FusedConvolutions;
import dev.typedmx.internal.api.lowering.Rewrites;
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
import java.util.function.Predicate;

/**
 * oneDNN's rectifiers, softmaxes and max pooling turn a NaN into numbers, as a conversion to
 * integers does, and the kernels that keep it are far slower. So a compiled graph has the quick
 * ones, and gains an output that is 1 if they met only finite values. Otherwise the request is
 * answered call by call.
 *
 * @param graph the graph with that output after its own, if it has such kernels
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
    Set<Entry> checked = new LinkedHashSet<>();
    Set<Node> finite = new HashSet<>();
    Set<Node> needed = new HashSet<>();
    Set<Node> read = new HashSet<>();
    graph.nodes().forEach(node -> node.inputs().forEach(input -> read.add(input.node())));
    // These make finite results of finite inputs, short of overflow.
    Predicate<Entry> isFinite = input -> finite.contains(input.node());
    for (Node node : graph.nodes()) {
      boolean softmax = Group.SOFTMAX.has(node.op());
      if (compares(node)
          || !node.subgraphs().isEmpty()
          || PrecisionNotes.asksForLess(node)
          || (softmax && read.contains(node) && node.inputs().stream().allMatch(isFinite))) {
        finite.add(node);
        needed.add(node);
      } else if (softmax) {
        // A softmax leaves some of its NaN, and may well be given the infinities of a mask.
        checked.add(node.op().equals(OP_SOFTMAX.name()) ? node.output() : node.inputs().get(0));
      } else if (Traits.has(node, Trait.BLOCKS_RESULT)
          || Group.DENSE.has(node.op())
          || (node.inputs().stream().anyMatch(isFinite)
              && (Traits.has(node, Trait.TAKES_BLOCKED)
                  || (keepsFinite(node)
                      && node.inputs().stream()
                          .allMatch(isFinite.or(in -> isParameter(in, parameters))))))) {
        finite.add(node);
      }
    }
    Set<Entry> entering = new LinkedHashSet<>();
    for (int i = graph.nodes().size() - 1; i >= 0; i--) {
      Node node = graph.nodes().get(i);
      for (Entry input : needed.contains(node) ? node.inputs() : List.<Entry>of()) {
        if (isFinite.test(input)) {
          needed.add(input.node());
        } else {
          entering.add(input);
        }
      }
    }
    Set<String> trusted = new HashSet<>();
    for (Entry entry : entering) {
      if (isParameter(entry, parameters)) {
        trusted.add(FusedConvolutions.uncopied(entry).name());
      } else {
        checked.add(entry);
      }
    }
    List<Entry> heads = new ArrayList<>(graph.heads());
    if (!checked.isEmpty()) {
      heads.add(all(checked.stream().map(FiniteChecks::check).toArray(Entry[]::new)));
    }
    return new FiniteChecks(new Graph(heads), trusted);
  }

  private static Entry check(Entry array) {
    // MXNet 1.9 compiles no graph whose outputs it could not differentiate.
    Node check = Node.call(OP_ALL_FINITE.name(), "finite", Map.of(), array);
    return Node.call(OP_BLOCK_GRAD.name(), "finite_constant", Map.of(), check.output()).output();
  }

  /** Each output of a graph costs a copy and a wait. */
  private static Entry all(Entry[] checks) {
    if (checks.length == 1) {
      return checks[0];
    }
    String count = Integer.toString(checks.length);
    Entry sum = Node.call(OP_ADD_N.name(), "passes", Map.of("num_args", count), checks).output();
    return Node.call(OP_EQUAL_SCALAR.name(), "passed", Map.of("scalar", count), sum).output();
  }

  private static boolean keepsFinite(Node node) {
    return Group.KEEPS_FINITE.has(node.op())
        && node.attributes()
            .getOrDefault("scalar", "1")
            .matches("-?[\\d.]*[1-9][\\d.]*([eE]-\\d+)?");
  }

  private static boolean isParameter(Entry entry, Set<String> parameters) {
    Node source = FusedConvolutions.uncopied(entry);
    return source.isVariable() && parameters.contains(source.name());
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
