/**
 * What a program should give: its values in float64 or exact integers, its gradients by difference
 * quotients, and how far float32's rounding may move either.
 */
@NullMarked
package dev.typedmx.api.programs.oracle;

import org.jspecify.annotations.NullMarked;
