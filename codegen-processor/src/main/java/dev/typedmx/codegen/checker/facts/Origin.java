package dev.typedmx.codegen.checker.facts;

import com.sun.source.tree.Tree;

/**
 * Where an array got its type.
 *
 * @param name of a method, or of an annotation
 */
public record Origin(String name, Tree tree) {}
