/**
 * Draws programs. Each {@code *Calls} class lists the recipes of an area; a recipe picks operands
 * from a {@code Draft}, which makes each call at once, so that shapes and values are known.
 */
@NullMarked
package dev.typedmx.api.programs.catalogue;

import org.jspecify.annotations.NullMarked;
