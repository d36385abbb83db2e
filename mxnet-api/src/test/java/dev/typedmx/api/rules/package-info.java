/** Holds the shape rules to what the library really does. */
@NullMarked
package dev.typedmx.api.rules;

import org.jspecify.annotations.NullMarked;
