/**
 * Draws whole programs of typed calls, and reports those that give a wrong value or gradient, or
 * kill a JVM.
 *
 * <p>{@code Programs} is the entry point. A {@code WorkerProcess} has a child JVM, where {@code
 * Worker} draws programs and examines them. {@code Shrinker} shortens those with a fault, for the
 * {@code Report}.
 *
 * <p>A program is a seeded chain of 2 to 12 typed calls, with shared operands, from all the
 * namespaces. Over half start with layers at 1, 3, 16, 32 or 48 channels; others have NaN or large
 * integers among their inputs. Each runs along every {@code route.Route}, of which those that trace
 * need 2.0.
 *
 * <p>The command prints each kind of finding once, shrunk to a few Java statements, then its counts
 * of comparisons and refusals. The exit status is 1 if it found anything. {@code --only=REGEX} and
 * {@code --without=REGEX} choose methods, as in {@code --only='np.linalg.*'}; {@code --replay=N}
 * prints and runs one program; an unknown option prints the rest. {@code ProgramsTest} runs a slice
 * on each line, and {@code ProgramsToolTest} checks that planted faults are found.
 *
 * <p>An {@code IllegalArgumentException}, an {@code IllegalStateException}, or the library's
 * message that an operator has no gradient, is counted as a refusal. Any other exception is a
 * finding if the reference has an answer.
 *
 * <p>A long run can raise a false alarm. Two kinds are known: a logical operator after a result
 * that is exactly 0 only in float32, and the statistics of a traced layer that no output depends
 * on.
 *
 * <p>To add a method, list it in a recipe of the package {@code programs.catalogue}. If it only
 * moves values, or jumps, say so in {@code Rounding}. Its meaning in NumPy goes in {@code
 * mxnet-api/src/test/numpy/programs}.
 */
@NullMarked
package dev.typedmx.api.programs;

import org.jspecify.annotations.NullMarked;
