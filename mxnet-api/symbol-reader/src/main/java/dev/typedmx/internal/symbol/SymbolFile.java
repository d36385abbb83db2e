package dev.typedmx.internal.symbol;

import java.util.List;

/**
 * A graph as its file has it.
 *
 * @param listed every node, in the file's order
 * @param version of the release that wrote it, such as 10500 for 1.5.0
 * @param numpyShapes whether an extent of 0 means empty, and not unknown
 */
public record SymbolFile(Graph graph, List<Node> listed, int version, boolean numpyShapes) {}
