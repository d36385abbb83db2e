/**
 * Other ways to record the calls whose gradients the library gets wrong. The {@code gradients} of
 * the override files name them. They run only eagerly, so they may read shapes and values.
 */
@NullMarked
package dev.typedmx.internal.api.gradients;

import org.jspecify.annotations.NullMarked;
