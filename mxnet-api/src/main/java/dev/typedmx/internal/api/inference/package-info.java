/**
 * The shapes and dtypes in a graph, found without running it: for the guards of nodes that the
 * library runs by itself, and for a model's signature.
 */
@NullMarked
package dev.typedmx.internal.api.inference;

import org.jspecify.annotations.NullMarked;
