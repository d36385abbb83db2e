/**
 * The one way to make a function of several operators.
 *
 * <p>Its steps are calls of typed methods in a {@code StepScope}, which frees all but the results.
 * The other classes here read a call's parameters, and choose dtypes, axes and shapes.
 */
@NullMarked
package dev.typedmx.internal.api.steps;

import org.jspecify.annotations.NullMarked;
