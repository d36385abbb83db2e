/**
 * The bodies of the samplers in {@code np().random()} and {@code npx().random()}, which {@code
 * overrides/composites/random.json} declares.
 */
@NullMarked
package dev.typedmx.internal.api.random;

import org.jspecify.annotations.NullMarked;
