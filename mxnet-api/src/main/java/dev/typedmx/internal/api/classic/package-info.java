/**
 * Repairs for the classic operators and the layers, in {@code nd()} and {@code npx()}.
 *
 * <p>A generated method whose override has a {@code through} hands its call to a public method
 * here. Most check or complete the call, and then give the operator's own results.
 */
@NullMarked
package dev.typedmx.internal.api.classic;

import org.jspecify.annotations.NullMarked;
