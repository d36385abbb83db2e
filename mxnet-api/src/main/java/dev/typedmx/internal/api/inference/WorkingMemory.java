package dev.typedmx.internal.api.inference;

import dev.typedmx.internal.symbol.Graph;
import dev.typedmx.internal.symbol.Node;
import dev.typedmx.internal.symbol.Node.Entry;
import dev.typedmx.internal.value.Layout;
import java.util.HashMap;
import java.util.Map;

/** Estimates the memory that a graph keeps, once it is compiled for one layout of its inputs. */
final class WorkingMemory {
  // Blocks are reused only for arrays of like sizes, and the pool rounds them up.
  private static final double SLACK = 1.5;
  private static final int BYTES_FOR_EACH_NODE = 2048;

  private WorkingMemory() {}

  /** In bytes. It is infinite if the size of some result is not known. */
  static double of(Graph graph, DryRun run) {
    Map<Entry, Integer> readers = new HashMap<>(graph.uses());
    double live = 0;
    double most = 0;
    for (Node node : graph.nodes()) {
      for (Entry result : node.outputs()) {
        live += bytes(result, run);
      }
      most = Math.max(most, live);
      if (Double.isInfinite(most)) {
        break;
      }
      for (Entry input : node.inputs()) {
        live -= readers.merge(input, -1, Integer::sum) == 0 ? bytes(input, run) : 0;
      }
    }
    return SLACK * most + (double) BYTES_FOR_EACH_NODE * graph.nodes().size();
  }

  private static double bytes(Entry entry, DryRun run) {
    Layout layout = run.layout(entry);
    return entry.node().isVariable()
        ? 0
        : layout == null ? Double.POSITIVE_INFINITY : (double) layout.bytes();
  }
}
