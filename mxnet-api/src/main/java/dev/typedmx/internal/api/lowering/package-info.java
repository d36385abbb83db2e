/**
 * Rewrites a graph for the library's kernels: fused, in layouts that they take, and in the
 * precision that its notes ask for. The results are compiled, and never stored.
 */
@NullMarked
package dev.typedmx.internal.api.lowering;

import org.jspecify.annotations.NullMarked;
