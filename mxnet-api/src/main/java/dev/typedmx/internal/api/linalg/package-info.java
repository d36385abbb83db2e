/**
 * The bodies of the factorizations, solvers and norms in {@code np().linalg()}, which {@code
 * overrides/composites/linalg.json} declares.
 */
@NullMarked
package dev.typedmx.internal.api.linalg;

import org.jspecify.annotations.NullMarked;
