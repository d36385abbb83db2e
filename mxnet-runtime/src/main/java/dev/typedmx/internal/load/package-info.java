/**
 * Finds libmxnet, unpacks it if it is bundled, and opens it with the JVM's signal handlers left in
 * place. Nothing here calls an MXNet function. Failures are {@link UnsatisfiedLinkError}s that say
 * what to do.
 */
@NullMarked
package dev.typedmx.internal.load;

import org.jspecify.annotations.NullMarked;
