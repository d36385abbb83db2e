package dev.typedmx.codegen.overrides;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Declares a namespace.
 *
 * <p>Without namespaces, all methods are in the class that the annotation names, reached as {@code
 * MyOps.on(scope)}. Each entry of {@code namespaces} adds a class inside it.
 *
 * <p>The fields are {@code path}, {@code type}, {@code prefixes}, {@code typePrefix}, {@code
 * python}, {@code extends} and {@code description}, which is its overview. Of several prefixes that
 * fit a name, the longest wins. The class that {@code extends} names needs a constructor that takes
 * a {@code Scope}; unlike composites, its methods are not indexed.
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
