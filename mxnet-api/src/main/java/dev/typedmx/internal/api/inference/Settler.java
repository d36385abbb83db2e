package dev.typedmx.internal.api.inference;

import dev.typedmx.Shape;
import dev.typedmx.internal.symbol.Graph;
import java.util.Map;

/** Fills in the extents that a graph leaves to inference in the arrays that it makes. */
public interface Settler {
  /** The graph for variables of these shapes, with the same nodes in the same order. */
  Graph settled(Graph graph, Map<String, Shape> shapes);
}
