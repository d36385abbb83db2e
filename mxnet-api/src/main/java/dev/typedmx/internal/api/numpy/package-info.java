/**
 * NumPy's semantics for {@code np()}, where the library's operators fall short of them.
 *
 * <p>A generated method hands its call to a public method here if its override has a {@code
 * through}, or declares a composite. Reductions and sorts are in {@code statistics}.
 */
@NullMarked
package dev.typedmx.internal.api.numpy;

import org.jspecify.annotations.NullMarked;
