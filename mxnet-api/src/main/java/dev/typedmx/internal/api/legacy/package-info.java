/**
 * The checks that the legacy functions leave out. The override file legacy.json routes calls here.
 */
@NullMarked
package dev.typedmx.internal.api.legacy;

import org.jspecify.annotations.NullMarked;
