package dev.typedmx.internal.api.graph;

import dev.typedmx.internal.api.Operators;
import dev.typedmx.internal.symbol.Node;
import dev.typedmx.spi.Trait;

/** What the overrides say of a node's kernel. */
public final class Traits {
  private Traits() {}

  public static boolean has(Node node, Trait trait) {
    return !node.isVariable() && Operators.named(node.op()).has(trait);
  }
}
