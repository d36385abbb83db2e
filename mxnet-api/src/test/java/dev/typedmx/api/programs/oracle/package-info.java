/**
 * What a program should give: its values in float64 or exact integers, its gradients by difference
 * quotients, and how far float32's rounding may move either.
 *
 * <p>These are the oracles, and what each judges:
 *
 * <ul>
 *   <li>The reference is the program in float64, on copies. It judges values and moving statistics.
 *       Convolution, deconvolution, pooling, recurrent layers, most normalizations and element-wise
 *       integer arithmetic are computed in Java.
 *   <li>NumPy, with {@code --python}, judges the reference, call by call.
 *   <li>A difference quotient of the reference, along a random direction, judges gradients.
 *   <li>The inputs as they were show that no call changed one.
 * </ul>
 *
 * <p>A value agrees if it is within 0.00001 of the reference, relative to its own size plus its
 * array's. If it is not, the reference runs again with errors a few dozen times float32's added to
 * each call that rounds, and the tolerance of each element grows by what they do to it. A
 * comparison is <em>moot</em>, and counted as such, in these cases:
 *
 * <ul>
 *   <li>The errors move the result by a jump, as next to a threshold of {@code floor} or {@code
 *       argmax}.
 *   <li>A gradient disagrees, and some array of the program has a kink there, even along a
 *       direction that keeps equal inputs equal. The inputs that come after the kink are still
 *       checked. Ties among copies are no kink, so the {@code max} of four copies of {@code x} must
 *       have gradient 1.
 *   <li>A gradient is not finite because one call's own derivative is not, as for {@code sqrt} at
 *       0. Any other NaN gradient is a finding.
 * </ul>
 */
@NullMarked
package dev.typedmx.api.programs.oracle;

import org.jspecify.annotations.NullMarked;
