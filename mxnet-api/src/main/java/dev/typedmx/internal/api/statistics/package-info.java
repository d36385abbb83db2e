/** NumPy's semantics for the functions of {@code np()} that reduce, sort or count. */
@NullMarked
package dev.typedmx.internal.api.statistics;

import org.jspecify.annotations.NullMarked;
