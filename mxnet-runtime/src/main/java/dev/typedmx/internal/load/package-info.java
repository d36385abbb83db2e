/**
 * Finds libmxnet, unpacks it if it is bundled, and opens it with the JVM's signal handlers left in
 * place. It also sees to the process's environment and exit. Nothing here knows an MXNet function.
 * Failures are {@link UnsatisfiedLinkError}s that say what to do.
 */
@NullMarked
package dev.typedmx.internal.load;

import org.jspecify.annotations.NullMarked;
