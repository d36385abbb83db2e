/** Joins scopes and arrays to the layers beneath, which know only contexts and handles. */
@NullMarked
package dev.typedmx.internal.edge;

import org.jspecify.annotations.NullMarked;
