/** Records calls, and goes back through them for gradients. */
@NullMarked
package dev.typedmx.internal.grad;

import org.jspecify.annotations.NullMarked;
