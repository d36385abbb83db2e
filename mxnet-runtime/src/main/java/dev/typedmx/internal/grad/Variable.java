package dev.typedmx.internal.grad;

import dev.typedmx.internal.memory.ArrayHandle;
import dev.typedmx.internal.memory.Owner;
import org.jspecify.annotations.Nullable;

/**
 * An array whose gradient is wanted.
 *
 * @param alias the handle that the library has marked
 * @param front the Java object through which the gradient is used
 * @param increment what a pass writes, if that is then added to the gradient: many backward kernels
 *     overwrite when they are asked to add
 * @param parts owns all of these
 */
record Variable(
    ArrayHandle alias,
    Object front,
    ArrayHandle gradient,
    @Nullable ArrayHandle increment,
    Owner parts) {}
