/**
 * Makes ordinary mistakes in the recorded calls, and reports those that kill or hang a JVM.
 *
 * <p>{@code Sweep} is the entry point. {@code Plan} orders the calls that the {@code *Mistakes}
 * classes derive; a {@code WorkerProcess} sends them to a {@code Child} JVM, where {@code Worker}
 * makes them.
 */
@NullMarked
package dev.typedmx.api.sweep;

import org.jspecify.annotations.NullMarked;
