package dev.typedmx.codegen.spec;

import java.util.List;
import java.util.Map;

/**
 * The inputs and outputs that an operator turned out to have.
 *
 * @param params the parameters sent; in a variant, the one that was changed
 * @param variants the single changes that altered a list
 */
public record Probe(
    Map<String, String> params,
    List<String> inputs,
    List<String> outputs,
    List<String> mutated,
    List<Probe> variants) {}
