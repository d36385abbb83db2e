package dev.typedmx.internal.api.inference;

import dev.typedmx.MXNetException;
import dev.typedmx.internal.api.inference.Inputs.Axis;
import dev.typedmx.internal.api.inference.Prober.Probe;
import dev.typedmx.internal.symbol.Node;
import dev.typedmx.internal.value.Layout;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where a graph refuses a change to some axes of its inputs.
 *
 * @param tied the axes, which were changed together
 * @param run the refused run
 */
record Stop(List<Axis> tied, DryRun run) {
  /**
   * Whether the other's change could make up for this one. A flattened image, for one, is held only
   * to a number of pixels.
   */
  boolean tradesWith(Stop other, Probe example, NodeInference inference) {
    if (run.passed() != other.run.passed() || other.tied.stream().anyMatch(tied::contains)) {
      return false;
    }
    Node node = run.refuser();
    List<@Nullable Layout> usual = example.run().layouts(node.inputs());
    for (int i = 0; i < usual.size(); i++) {
      Layout input = usual.get(i);
      int own = changedAxis(input, run.layout(node.inputs().get(i)));
      int others = changedAxis(input, other.run.layout(node.inputs().get(i)));
      if (input != null && own >= 0 && others >= 0) {
        if (own == others || !node.subgraphs().isEmpty()) {
          return true;
        }
        long[] extents = input.shape().toArray();
        int emptied = extents[own] > 1 ? own : others;
        extents[own + others - emptied] *= extents[emptied];
        extents[emptied] = 1;
        List<@Nullable Layout> traded = new ArrayList<>(usual);
        traded.set(i, Layouts.reshaped(input, extents));
        return !traded.equals(usual) && takes(inference, node, traded);
      }
    }
    return false;
  }

  /** The first axis in which two layouts differ, or -1. */
  private static int changedAxis(@Nullable Layout usual, @Nullable Layout changed) {
    if (usual != null && changed != null) {
      for (int i = 0; i < Math.min(usual.shape().ndim(), changed.shape().ndim()); i++) {
        if (usual.shape().get(i) != changed.shape().get(i)) {
          return i;
        }
      }
    }
    return -1;
  }

  private static boolean takes(NodeInference inference, Node node, List<@Nullable Layout> inputs) {
    try {
      inference.outputs(node, inputs);
      return true;
    } catch (IllegalArgumentException | MXNetException refused) {
      return false;
    }
  }
}
