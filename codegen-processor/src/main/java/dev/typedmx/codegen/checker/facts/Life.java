package dev.typedmx.codegen.checker.facts;

import com.sun.source.tree.Tree;
import org.jspecify.annotations.Nullable;

/** One particular scope or array, which can be closed. Each pass over a loop makes new ones. */
public final class Life {
  /**
   * How something came to be closed.
   *
   * @param name that of the variable through which it was closed
   * @param where a {@code try}, or a call of {@code close}
   * @param ofScope whether that was a scope, and not the array itself
   */
  public record End(String name, Tree where, boolean ofScope) {}

  public final int id;

  /** Whether it is a scope that records, or that the program has asked that of. */
  public boolean mayRecord;

  /** The scope that this one closes with. */
  public final @Nullable Life parent;

  /** The latest that was seen, for messages. */
  public @Nullable End end;

  /** Whether a {@code try} closes it, so that the code which it is handed to does not. */
  public boolean isResource;

  public Life(int id, @Nullable Life parent, boolean mayRecord) {
    this.id = id;
    this.parent = parent;
    this.mayRecord = mayRecord;
  }
}
