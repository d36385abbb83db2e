package dev.typedmx.codegen.model;

import java.util.List;

/**
 * A packed function that runs an operator with no parsing of text.
 *
 * @param inputs how many arrays it takes first
 * @param arguments those that follow, as the override file spells them
 */
public record PackedRoute(String function, int inputs, List<String> arguments) {}
