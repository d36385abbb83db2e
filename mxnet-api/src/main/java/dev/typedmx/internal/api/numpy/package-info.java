/**
 * NumPy's semantics for {@code np()}, where the library's operators fall short of them.
 *
 * <p>A generated method whose override has a {@code through} hands its call to a public method
 * here, and so do the hand-written methods of {@code NpComposites}. Most take their steps in a
 * {@code StepScope}, with the typed methods of {@code np()} and the bare ones of {@code
 * internal()}. {@code Promotion} chooses the dtypes.
 */
@NullMarked
package dev.typedmx.internal.api.numpy;

import org.jspecify.annotations.NullMarked;
