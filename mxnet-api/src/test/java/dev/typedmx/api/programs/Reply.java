package dev.typedmx.api.programs;

import dev.typedmx.api.programs.form.Input;
import dev.typedmx.api.programs.form.Program;
import dev.typedmx.api.programs.route.Counts;
import dev.typedmx.api.programs.route.Fault;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What became of a request.
 *
 * @param program the program, if it was announced or has a fault
 * @param results for a program that was sent, each result as an input that could stand for it
 */
record Reply(
    @Nullable Program program, @Nullable Fault fault, List<Input> results, Counts counts) {}
