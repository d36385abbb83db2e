package dev.typedmx.internal.api;

import dev.typedmx.internal.c.Line;

/** The release line that this API is generated from. */
public final class ApiLine {
  /** What the library must be. */
  public static final Line LINE = Line.V1_9;

  /** The version that a graph is marked with. The library warns of a later one than its own. */
  public static final int GRAPH_VERSION = 10901;

  private ApiLine() {}
}
