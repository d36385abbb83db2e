package dev.typedmx.codegen.spec;

import java.util.List;

/**
 * The registries of one library, each sorted by name.
 *
 * @param file where it was read from
 * @param version the library's version
 * @param entries the members of every registry
 */
public record Spec(String file, String version, List<Declaration> entries) {}
