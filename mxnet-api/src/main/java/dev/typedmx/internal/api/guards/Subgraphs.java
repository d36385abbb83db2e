package dev.typedmx.internal.api.guards;

import dev.typedmx.NDArray;
import dev.typedmx.internal.edge.NDArrays;
import dev.typedmx.internal.memory.SparseParts;
import java.util.Arrays;

/** Checks the graphs of the DGL operators, which are CSR matrices. */
public final class Subgraphs {
  private Subgraphs() {}

  /** Whether a graph stores an edge. Without one, it may have no row pointers to read. */
  public static boolean hasEdges(NDArray graph) {
    return targets(graph).length > 0;
  }

  /** Whether the ids start with each vertex that an edge leads to, and end with their number. */
  public static boolean isCompactable(NDArray graph, NDArray ids, double size) {
    long[] all = ids.toLongArray();
    if (size >= all.length || all[all.length - 1] != (long) size) {
      return false;
    }
    long[] vertices = Arrays.stream(all, 0, (int) size).sorted().toArray();
    long[] targets = targets(graph);
    return vertices[0] >= 0
        && targets.length > 0
        && Arrays.stream(targets).allMatch(vertex -> Arrays.binarySearch(vertices, vertex) >= 0);
  }

  private static long[] targets(NDArray graph) {
    try (SparseParts parts = SparseParts.of(NDArrays.computed(graph))) {
      return parts.indices();
    }
  }
}
