/**
 * Measures the compile-time checker on drawn programs, and on the same with one mistake.
 *
 * <p>{@code Mistakes} is the entry point. In a child JVM, {@code TrialWorker} draws each program,
 * changes it by a {@code Mutation}, and runs both to learn the truth. Each {@code Trial} is printed
 * as a {@code Listing}, and the {@code Score} compares javac's messages with that truth.
 */
@NullMarked
package dev.typedmx.api.programs.mistakes;

import org.jspecify.annotations.NullMarked;
