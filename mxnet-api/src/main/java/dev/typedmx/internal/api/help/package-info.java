/** Finds methods by name for {@code MX.help}, with no native code. */
@NullMarked
package dev.typedmx.internal.api.help;

import org.jspecify.annotations.NullMarked;
