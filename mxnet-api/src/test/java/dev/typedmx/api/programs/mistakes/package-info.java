/**
 * Measures the compile-time checker on drawn programs, and on the same with one mistake.
 *
 * <p>{@code Mistakes} is the entry point. In a child JVM, {@code TrialWorker} draws each program,
 * changes it by a {@code Mutation}, and runs both to learn the truth. Each {@code Trial} is printed
 * as a {@code Listing}, and the {@code Score} compares javac's messages with that truth.
 *
 * <p>Each program is also changed at random, in one place, until a <em>mutant</em> fails when it is
 * run. The change is to an input's extent, axes or dtype, to a parameter, or to a call's operands,
 * and knows no operator. A mutant counts if the call that threw also fails on zeros, ones and
 * identity matrices, so that values are not the cause. It is caught if the checker objects to that
 * very call.
 *
 * <p>An objection to any call that ran is a false alarm. A program that runs to its end is followed
 * by an {@code expect} of each result's real type, so a wrong inference is one too. The exit status
 * is 1 for a false alarm, an internal failure, a death, or under 90% caught. {@code --misses}
 * prints the rest, and {@code --trials=FILE} keeps the programs, so that a later run only compiles
 * them.
 *
 * <p>{@code MistakesTest} runs 150 programs on each line.
 */
@NullMarked
package dev.typedmx.api.programs.mistakes;

import org.jspecify.annotations.NullMarked;
