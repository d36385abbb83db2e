package dev.typedmx.codegen.facts;

import org.jspecify.annotations.Nullable;

/**
 * A rule, made ready for one operator.
 *
 * @param claim the rule, with its definitions written out
 * @param wording what must hold, for people
 * @param prose whether that is words, and not the rule itself
 * @param reads if it waits for an array, an expression for whether it may do so for a node of a
 *     graph, with {@code call} and the number {@code inputs} in scope
 * @param java a statement of a subclass of the runtime's {@code Guard}, with {@code call} in scope
 */
public record Check(
    String claim, String wording, boolean prose, @Nullable String reads, String java) {
  public boolean readsValues() {
    return reads != null;
  }
}
