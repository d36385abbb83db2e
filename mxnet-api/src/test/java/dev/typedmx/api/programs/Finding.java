package dev.typedmx.api.programs;

import dev.typedmx.api.programs.form.Program;
import dev.typedmx.api.programs.form.Step;
import dev.typedmx.api.programs.route.Fault;
import dev.typedmx.api.programs.route.JavaText;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/**
 * A program with a fault.
 *
 * @param index the number of the program that it was shrunk from
 * @param repeats whether the fault showed again when the program was run once more
 */
record Finding(long index, Program program, Fault fault, boolean repeats) {
  /** Findings with the same signature most likely have one cause. */
  String signature() {
    return fault.label() + ": " + String.join(", ", methods());
  }

  Set<String> methods() {
    return program.steps().stream().map(Step::name).collect(Collectors.toCollection(TreeSet::new));
  }

  String java() {
    return JavaText.of(program, fault.route());
  }
}
