package dev.typedmx.api.programs;

import dev.typedmx.api.programs.form.Fill;
import dev.typedmx.api.programs.form.Input;
import dev.typedmx.api.programs.form.Program;
import dev.typedmx.api.programs.form.Step;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/** Simpler forms of a program, the boldest first. Many are not valid, and then show no fault. */
final class Edits {
  private Edits() {}

  /**
   * Forms with fewer calls.
   *
   * @param standIns inputs that could take the places of results
   */
  static List<Program> shorter(Program program, List<Input> standIns) {
    List<Program> forms = new ArrayList<>();
    for (Step step : program.steps()) {
      step.kept().forEach(id -> forms.add(program.withOutputs(List.of(id))));
    }
    for (int id : program.outputs()) {
      forms.add(
          program.withOutputs(program.outputs().stream().filter(other -> other != id).toList()));
    }
    for (int i = program.steps().size() - 1; i >= 0; i--) {
      Step step = program.steps().get(i);
      if (Collections.disjoint(step.kept(), program.outputs())) {
        List<Step> others = program.steps().stream().filter(other -> !other.equals(step)).toList();
        List<Input> more =
            standIns.stream().filter(input -> step.kept().contains(input.id())).toList();
        if (more.size() == step.kept().size()) {
          forms.add(
              program
                  .withSteps(others)
                  .withInputs(Stream.concat(program.inputs().stream(), more.stream()).toList()));
        }
        if (step.kept().size() == 1 && !step.operands().isEmpty()) {
          String result = Program.name(step.kept().get(0));
          String operand = Program.name(step.operands().get(0));
          forms.add(
              program.withSteps(
                  others.stream()
                      .map(other -> other.map(it -> it.replacing(result, operand)))
                      .toList()));
        }
      }
    }
    return distinct(program, forms);
  }

  /** Forms with fewer options and gradients, smaller shapes and plainer values. */
  static List<Program> plainer(Program program) {
    List<Program> forms = new ArrayList<>();
    for (Step step : program.steps()) {
      for (String option : step.options().keySet()) {
        // Without its probability, a sampler would be left to chance.
        if (!option.equals("p")) {
          forms.add(program.withSteps(replaced(program.steps(), step, step.without(option))));
        }
      }
    }
    for (int extent : new int[] {48, 32, 16}) {
      for (int smaller : new int[] {1, 2, 16}) {
        if (smaller < extent) {
          forms.add(resized(program, extent, smaller));
        }
      }
    }
    for (Input input : program.inputs()) {
      List<Input> simpler = new ArrayList<>();
      if (program.learners().size() > 1) {
        simpler.add(input.learning(false));
      }
      for (int axis = 0; axis < input.shape().size() && input.fill().listed().isEmpty(); axis++) {
        for (int extent : new int[] {1, 2, input.shape().get(axis) / 2}) {
          List<Integer> shape = new ArrayList<>(input.shape());
          shape.set(axis, Math.max(1, Math.min(extent, shape.get(axis))));
          simpler.add(input.with(shape, input.fill()));
        }
      }
      Fill fill = input.fill();
      if (input.dtype().isFloatingPoint()
          && input.role() != Input.Role.POSITIONS
          && !fill.holes()) {
        simpler.add(input.with(input.shape(), Fill.drawn(0, 1, 1, 1)));
        if (fill.divisor() > 4 || !fill.listed().isEmpty()) {
          simpler.add(
              input.with(input.shape(), Fill.drawn(input.id(), fill.low() > 0 ? 1 : -4, 4, 2)));
        }
      }
      simpler.forEach(
          other -> forms.add(program.withInputs(replaced(program.inputs(), input, other))));
    }
    return distinct(program, forms);
  }

  /** Changes an extent wherever it stands, as a channel count must be. */
  private static Program resized(Program program, int extent, int smaller) {
    List<Input> inputs =
        program.inputs().stream()
            .map(
                in ->
                    in.fill().listed().isEmpty()
                        ? in.with(replaced(in.shape(), extent, smaller), in.fill())
                        : in)
            .toList();
    List<Step> steps =
        program.steps().stream()
            .map(step -> step.map(it -> it.replacing("" + extent, "" + smaller)))
            .toList();
    return program.withInputs(inputs).withSteps(steps);
  }

  private static <T> List<T> replaced(List<T> list, T old, T other) {
    return list.stream().map(each -> each.equals(old) ? other : each).toList();
  }

  private static List<Program> distinct(Program program, List<Program> forms) {
    return forms.stream()
        .map(Program::pruned)
        .filter(form -> !form.outputs().isEmpty() && !form.equals(program))
        .distinct()
        .toList();
  }
}
