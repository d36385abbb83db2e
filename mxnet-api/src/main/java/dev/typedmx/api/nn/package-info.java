/** Layers, losses, metrics and schedules, for training a network. */
@NullMarked
package dev.typedmx.api.nn;

import org.jspecify.annotations.NullMarked;
