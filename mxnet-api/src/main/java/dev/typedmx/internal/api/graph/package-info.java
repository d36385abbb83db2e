/**
 * Brings a graph that was read up to date, checks it against the library's operators, and writes it
 * again. The library is only ever given text that was written here.
 */
@NullMarked
package dev.typedmx.internal.api.graph;

import org.jspecify.annotations.NullMarked;
