package dev.typedmx.internal.api.precision;

import static dev.typedmx.internal.api.Operators.OP_BATCH_NORM;
import static dev.typedmx.internal.api.Operators.OP_CONVOLUTION;
import static java.util.Objects.requireNonNull;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.internal.api.graph.PrecisionNotes;
import dev.typedmx.internal.api.lowering.Bfloat16Layers;
import dev.typedmx.internal.api.steps.StepScope;
import dev.typedmx.internal.symbol.Graph;
import dev.typedmx.internal.symbol.Node;
import dev.typedmx.internal.symbol.Node.Entry;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Folds batch normalizations into the bfloat16 convolutions before them, in float32. The library
 * would cut each folded weight toward zero, which over fifty layers shrinks a result by a tenth.
 */
final class FoldedNorms {
  private final StepScope s;
  private final Map<String, NDArray> arrays;
  // By the name of the variable.
  private final Map<String, NDArray> folded = new HashMap<>();

  FoldedNorms(StepScope s, Map<String, NDArray> arrays) {
    this.s = s;
    this.arrays = arrays;
  }

  /** Every weight and bias that folding has made. */
  Map<String, NDArray> arrays() {
    return folded;
  }

  /** Rounds to the nearest, where a cast would cut. */
  NDArray narrow(NDArray weight) {
    return s.array(weight.toFloatArray(), weight.shape(), DType.BFLOAT16);
  }

  /** One layer in place of a normalization and its convolution, or else the node. */
  Node of(Node original, Node node, Graph graph, Map<Entry, Integer> uses) {
    Node layer = node.inputs().isEmpty() ? node : node.inputs().get(0).node();
    if (!node.op().equals(OP_BATCH_NORM.name())
        || !layer.op().equals(OP_CONVOLUTION.name())
        || !PrecisionNotes.asks(layer, DType.BFLOAT16)
        || !node.attributes().getOrDefault("axis", "1").equals("1")
        || node.outputs().size() != 1
        || uses.getOrDefault(original.inputs().get(0), 0) != 1
        || !original.inputs().stream()
            .skip(1)
            .allMatch(in -> in.node().isVariable() && arrays.containsKey(in.node().name()))) {
      return node;
    }
    String stem = node.name() + "_folded" + graph.nodes().indexOf(original);
    if (!folded.containsKey(stem + "_weight")) {
      fold(original, stem);
    }
    return layer
        .withName(node.name())
        .with("no_bias", "False")
        .withInputs(
            List.of(layer.inputs().get(0), stored(stem + "_weight"), stored(stem + "_bias")));
  }

  private void fold(Node norm, String stem) {
    Node layer = norm.inputs().get(0).node();
    double epsilon = Double.parseDouble(norm.attributes().getOrDefault("eps", "1e-3"));
    NDArray deviation = s.np.sqrt(s.np.add(input(norm, 4), epsilon));
    NDArray scale =
        norm.flag("fix_gamma", true)
            ? s.np.reciprocal(deviation)
            : s.np.divide(input(norm, 1), deviation);
    NDArray centred =
        layer.inputs().size() > 2
            ? s.np.subtract(input(layer, 2), input(norm, 3))
            : s.np.negative(input(norm, 3));
    NDArray weight = s.np.multiply(input(layer, 1), s.np.reshape(scale, Shape.of(-1, 1, 1, 1)));
    folded.put(stem + "_weight", narrow(weight));
    folded.put(stem + "_bias", narrow(s.np.add(s.np.multiply(centred, scale), input(norm, 2))));
    weight.close();
  }

  private NDArray input(Node node, int position) {
    return requireNonNull(arrays.get(node.inputs().get(position).node().name()));
  }

  private static Entry stored(String name) {
    return Bfloat16Layers.widened(Node.variable(name, Map.of()).output());
  }
}
