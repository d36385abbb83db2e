/** Calls with more axes than the library's kernels have room for, restated with fewer. */
@NullMarked
package dev.typedmx.internal.api.axes;

import org.jspecify.annotations.NullMarked;
