package dev.typedmx.internal.api.graph;

import java.io.IOException;

/** A fault in a graph's file, or in how parameters fit it. The message does not name the file. */
public final class GraphException extends IOException {
  private static final long serialVersionUID = 1;

  /** Says what is wrong. */
  public GraphException(String problem) {
    super(problem);
  }
}
