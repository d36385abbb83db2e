package dev.typedmx.codegen.spec;

/**
 * What a legacy function takes and gives. Its declared arguments need not agree.
 *
 * @param allocates whether it can make its own outputs
 */
public record Arity(int inputs, int outputs, boolean allocates) {}
