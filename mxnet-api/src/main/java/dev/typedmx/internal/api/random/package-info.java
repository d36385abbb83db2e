/**
 * The samplers behind the random namespaces of {@code np()} and {@code npx()}.
 *
 * <p>The namespaces' hand-written superclasses turn their options into a request record, and their
 * parameters into {@link dev.typedmx.internal.api.Operand}s. The classes here check both, and draw
 * on an {@link dev.typedmx.internal.api.OperatorChain}. They import nothing from the API.
 */
@NullMarked
package dev.typedmx.internal.api.random;

import org.jspecify.annotations.NullMarked;
