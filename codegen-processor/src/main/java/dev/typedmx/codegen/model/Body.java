package dev.typedmx.codegen.model;

import java.util.List;
import java.util.Map;

/**
 * What a composite's static method receives, after the scope and any {@code out}.
 *
 * @param parameters in order: the required arguments, options and fixed values
 * @param literals the fixed values and the defaults, by key: a literal, or the name of an enum's
 *     constant. An option that has none is null until it is set.
 * @param varargs whether the caller lists the entries of the last required argument one by one
 */
public record Body(List<Argument> parameters, Map<String, String> literals, boolean varargs) {}
