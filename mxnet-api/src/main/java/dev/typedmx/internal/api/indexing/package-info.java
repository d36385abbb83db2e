/** NumPy's square brackets: which elements some indices choose, and the calls that move them. */
@NullMarked
package dev.typedmx.internal.api.indexing;

import org.jspecify.annotations.NullMarked;
