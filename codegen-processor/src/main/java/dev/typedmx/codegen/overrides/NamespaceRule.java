package dev.typedmx.codegen.overrides;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Declares a namespace.
 *
 * @param path its accessors, joined by dots
 * @param type its class's name
 * @param prefixes registry names that start with one of these go here, less the prefix
 * @param typePrefix starts the names of the options classes and records of its methods
 * @param python the Python module that it mirrors
 * @param superclass a hand-written class of the same package that adds methods to it
 */
public record NamespaceRule(
    String where,
    String path,
    String type,
    List<String> prefixes,
    String typePrefix,
    @Nullable String python,
    @Nullable String superclass,
    String description) {}
