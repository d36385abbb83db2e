/** DJL's side of each comparison. */
@NullMarked
package dev.typedmx.benchmarks.djl;

import org.jspecify.annotations.NullMarked;
