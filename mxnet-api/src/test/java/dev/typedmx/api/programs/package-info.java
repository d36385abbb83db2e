/**
 * Draws whole programs of typed calls, and reports those that give a wrong value or gradient, or
 * kill a JVM.
 *
 * <p>{@code Programs} is the entry point. A {@code WorkerProcess} has a child JVM, where {@code
 * Worker} draws programs and examines them. {@code Shrinker} shortens those with a fault, for the
 * {@code Report}.
 */
@NullMarked
package dev.typedmx.api.programs;

import org.jspecify.annotations.NullMarked;
