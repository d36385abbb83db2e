package dev.typedmx.internal.api.lowering;

import static dev.typedmx.internal.api.Operators.OP_BATCH_DOT;
import static dev.typedmx.internal.api.Operators.OP_NPI_TENSORDOT;
import static dev.typedmx.internal.api.Operators.OP_NPI_TRANSPOSE;
import static dev.typedmx.internal.api.Operators.OP_SWAP_AXIS;

import dev.typedmx.internal.api.Operators.Group;
import dev.typedmx.internal.api.graph.Contraction;
import dev.typedmx.internal.api.graph.PrecisionNotes;
import dev.typedmx.internal.api.graph.Tuples;
import dev.typedmx.internal.symbol.Node;
import dev.typedmx.internal.symbol.Node.Entry;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/**
 * Gives attention's products to oneDNN's kernel for stacks of matrices, whether the graph spells
 * them with {@code matmul} or {@code einsum}. That kernel also reads a transposed operand in place.
 */
public final class MatrixProducts {
  private MatrixProducts() {}

  /** The same result, for operands that do not broadcast. Any other node stays as it is. */
  public static Node of(Node node) {
    Node product =
        Group.BROADCAST_PRODUCT.has(node.op())
            ? product(node.name(), node.inputs().get(0), false, node.inputs().get(1), false)
            : Contraction.of(node).map(formula -> contracted(node, formula)).orElse(node);
    for (Map.Entry<String, String> note : PrecisionNotes.of(node.output()).entrySet()) {
      product = product.with(note.getKey(), note.getValue());
    }
    return product;
  }

  private static Node contracted(Node node, Contraction f) {
    Entry a = node.inputs().get(0);
    Entry b = node.inputs().get(1);
    String stack = f.stack();
    if (stack.isEmpty() && !f.stacked()) {
      Map<String, String> axes =
          Map.of(
              "a_axes_summed", positions(f.left(), f.summed()),
              "b_axes_summed", positions(f.right(), f.summed()));
      Node sum = Node.call(OP_NPI_TENSORDOT.name(), node.name(), axes, a, b);
      return arranged(sum.output(), f.rows() + f.columns(), f.result()).node();
    }
    if (f.result().indexOf(f.rows()) > f.result().indexOf(f.columns())) {
      return contracted(
          node.withInputs(List.of(b, a)),
          new Contraction(/* left= */ f.right(), /* right= */ f.left(), f.result(), f.stacked()));
    }
    // Each operand keeps the order of its matrices' axes.
    boolean turnsLeft = f.left().indexOf(f.summed()) < f.left().indexOf(f.rows());
    boolean turnsRight = f.right().indexOf(f.columns()) < f.right().indexOf(f.summed());
    String left = stack + (turnsLeft ? f.summed() + f.rows() : f.rows() + f.summed());
    String right = stack + (turnsRight ? f.columns() + f.summed() : f.summed() + f.columns());
    Node product =
        product(
            node.name(),
            arranged(a, f.left(), left),
            turnsLeft,
            arranged(b, f.right(), right),
            turnsRight);
    return arranged(product.output(), stack + f.rows() + f.columns(), f.result()).node();
  }

  private static Node product(String name, Entry a, boolean turnsA, Entry b, boolean turnsB) {
    Map<String, String> flags = new TreeMap<>();
    boolean turned = swapsLastAxes(b.node());
    flags.put("transpose_a", Boolean.toString(turnsA));
    flags.put("transpose_b", Boolean.toString(turnsB != turned));
    return Node.call(OP_BATCH_DOT.name(), name, flags, a, turned ? b.node().inputs().get(0) : b);
  }

  private static boolean swapsLastAxes(Node node) {
    if (node.op().equals(OP_SWAP_AXIS.name())) {
      return List.of("dim1", "dim2").stream()
          .flatMap(key -> Tuples.parse(node.attributes().get(key)).stream())
          .collect(Collectors.toSet())
          .equals(Set.of(-1L, -2L));
    }
    List<Long> axes = Tuples.parse(node.attributes().get("axes"));
    if (!node.op().equals(OP_NPI_TRANSPOSE.name()) || axes.size() < 2) {
      return false;
    }
    List<Long> swapped = LongStream.range(0, axes.size()).boxed().collect(Collectors.toList());
    Collections.swap(swapped, axes.size() - 1, axes.size() - 2);
    return axes.equals(swapped);
  }

  private static Entry arranged(Entry array, String has, String wanted) {
    return has.equals(wanted)
        ? array
        : Node.call(
                OP_NPI_TRANSPOSE.name(),
                array.node().name() + "_arranged",
                Map.of("axes", positions(has, wanted)),
                array)
            .output();
  }

  private static String positions(String term, String letters) {
    return letters.chars().map(term::indexOf).boxed().toList().toString();
  }
}
