/**
 * The raw layer: libmxnet's handles, and the calls that use them. Only the API and the dumper can
 * see it.
 *
 * <ul>
 *   <li>{@code Libmxnet} loads the library once, a {@code Line} fits it to its release, and {@code
 *       Errors} turns its status codes into exceptions.
 *   <li>A {@code *Handle} is a native object, freed once by its {@code Owner} or the {@code
 *       Collector}.
 *   <li>A {@code Native*} class wraps one family of C functions.
 *   <li>An {@code Invocation} queues a {@code Kernel}, and leaves an {@code Origin} on each result
 *       to explain a late failure. A {@code Recording} or a {@code Trace} may watch it.
 * </ul>
 */
@NullMarked
package dev.typedmx.internal;

import org.jspecify.annotations.NullMarked;
