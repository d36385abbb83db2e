/** The borders that {@code np().pad} adds. */
@NullMarked
package dev.typedmx.internal.api.padding;

import org.jspecify.annotations.NullMarked;
