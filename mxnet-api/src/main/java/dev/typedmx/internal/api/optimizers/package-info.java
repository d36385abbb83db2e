/** What is behind an {@code Optimizer}: its rules, and what it remembers of each parameter. */
@NullMarked
package dev.typedmx.internal.api.optimizers;

import org.jspecify.annotations.NullMarked;
