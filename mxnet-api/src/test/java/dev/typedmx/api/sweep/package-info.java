/**
 * Makes ordinary mistakes in the recorded calls, and reports those that kill or hang a JVM.
 *
 * <p>{@code Sweep} is the entry point. {@code Plan} orders the calls that the {@code *Mistakes}
 * classes derive; a {@code WorkerProcess} sends them to a {@code Child} JVM, where {@code Worker}
 * makes them.
 *
 * <p>The mistakes are empty, 0-d and misshapen inputs, other dtypes and storage types, {@code out},
 * unusual parameters, and values out of range. Each call is made by name and through each typed
 * method, with two OpenMP threads, 3 s of processor time and 1200 MB. Deaths, hangs, exceptions
 * that only a bug would throw, and faults of a shape rule are findings.
 *
 * <p>An unknown option prints the list of options, and {@code --replay} repeats a file of findings.
 * {@code --routes=gradient} records each call, and goes back from its results. The tests run the
 * first 660 calls by all three routes, and the known killers in {@code fatal-calls.jsonl} and
 * {@code fatal-gradients.jsonl}.
 */
@NullMarked
package dev.typedmx.api.sweep;

import org.jspecify.annotations.NullMarked;
