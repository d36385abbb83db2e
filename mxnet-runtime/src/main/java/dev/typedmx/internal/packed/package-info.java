/** Packed functions, and the objects that they take and return. */
@NullMarked
package dev.typedmx.internal.packed;

import org.jspecify.annotations.NullMarked;
