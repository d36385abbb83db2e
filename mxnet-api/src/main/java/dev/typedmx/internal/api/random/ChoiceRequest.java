package dev.typedmx.internal.api.random;

import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.internal.api.Operand;
import org.jspecify.annotations.Nullable;

/**
 * What the options of {@code choice} ask for.
 *
 * @param size the shape of the choices
 * @param replace whether an item may be chosen again
 * @param p each item's probability, or null if they are alike
 * @param out the array to write, or null for a new one
 */
public record ChoiceRequest(
    Shape size, boolean replace, @Nullable Operand p, @Nullable NDArray out) {}
