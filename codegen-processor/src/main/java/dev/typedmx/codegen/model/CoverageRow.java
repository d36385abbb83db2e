package dev.typedmx.codegen.model;

import java.util.List;

/**
 * What became of one registry name.
 *
 * @param entry the name of the entry, which differs from {@code name} for an alias
 * @param methods its Java methods
 * @param reason why it has none
 */
public record CoverageRow(
    String registry, String name, String entry, List<String> methods, String reason) {}
