package dev.typedmx.codegen.model;

/**
 * A rule, made ready for one operator.
 *
 * @param wording what must hold, for people
 * @param prose whether that is words, and not the rule itself
 * @param readsValues whether it waits for an array
 * @param java a statement of a subclass of the runtime's {@code Guard}, with {@code call} in scope
 */
public record Check(String wording, boolean prose, boolean readsValues, String java) {}
