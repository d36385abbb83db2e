/**
 * The factorizations, solvers and norms behind {@code np().linalg()}.
 *
 * <p>That namespace's hand-written superclasses read the options, open an {@link
 * dev.typedmx.internal.api.OperatorChain} and keep the results. The classes here check the shapes
 * and call operators on the chain by their native names. From the API they take only result records
 * and enums.
 */
@NullMarked
package dev.typedmx.internal.api.linalg;

import org.jspecify.annotations.NullMarked;
