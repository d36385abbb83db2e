/** Traces calls into graphs, and compiles graphs to run as one operator. */
@NullMarked
package dev.typedmx.internal.graph;

import org.jspecify.annotations.NullMarked;
