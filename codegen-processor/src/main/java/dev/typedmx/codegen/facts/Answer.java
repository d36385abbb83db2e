package dev.typedmx.codegen.facts;

import org.jspecify.annotations.Nullable;

/**
 * A remedy, made ready for one operator.
 *
 * @param condition a boolean expression of a subclass of the runtime's {@code Remedy}, with {@code
 *     call} in scope
 * @param method the qualified name of the static method that answers, unless none does
 */
public record Answer(Kind kind, String condition, @Nullable String method) {
  /** What is wrong, by the name of the runtime's constant, in the order in which they are tried. */
  public enum Kind {
    RESULT,
    GRADIENT,
    NO_GRADIENT
  }
}
