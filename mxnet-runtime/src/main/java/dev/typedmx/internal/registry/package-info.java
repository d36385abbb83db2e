/** Asks the library what it has registered, and what a symbol holds. */
@NullMarked
package dev.typedmx.internal.registry;

import org.jspecify.annotations.NullMarked;
