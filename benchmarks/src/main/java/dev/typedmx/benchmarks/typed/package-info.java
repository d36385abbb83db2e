/** TypedMX's side of each comparison. */
@NullMarked
package dev.typedmx.benchmarks.typed;

import org.jspecify.annotations.NullMarked;
