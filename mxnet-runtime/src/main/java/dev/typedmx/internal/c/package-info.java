/**
 * The C API: its declarations, the two lines' differences, the threads and scratch memory that
 * calls need, and the one error check.
 */
@NullMarked
package dev.typedmx.internal.c;

import org.jspecify.annotations.NullMarked;
