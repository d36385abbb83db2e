/**
 * Checks that memory and time level off: over many sizes ({@code Sizes}), many failures ({@code
 * LateFailures}) and many calls of each operator ({@code Repeats}). Each needs a JVM to itself.
 */
@NullMarked
package dev.typedmx.api.growth;

import org.jspecify.annotations.NullMarked;
