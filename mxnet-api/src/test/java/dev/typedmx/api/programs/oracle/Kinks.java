package dev.typedmx.api.programs.oracle;

import dev.typedmx.api.programs.form.Program;
import dev.typedmx.api.programs.form.Step;
import dev.typedmx.api.programs.form.Tensor;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.DoubleStream;

/** Finds where the chain rule promises nothing. */
final class Kinks {
  private static final double STEP = Quotients.STEP;

  private final Program program;
  private final Expectation expectation;
  private final List<Step> steps;
  private final Set<Integer> moving;

  /** Takes the calls, and the real arrays, that depend on the inputs that learn. */
  Kinks(Program program, Expectation expectation, List<Step> steps, Set<Integer> moving) {
    this.program = program;
    this.expectation = expectation;
    this.steps = steps;
    this.moving = moving;
  }

  boolean isFlat(List<Map<Integer, Tensor>> around) {
    return kinked(around).isEmpty();
  }

  /**
   * The first arrays on each path whose changes do not cancel, over moves of the inputs that do.
   */
  List<Integer> kinked(List<Map<Integer, Tensor>> around) {
    List<Integer> kinked = new ArrayList<>();
    for (Step step : steps) {
      if (!kinked.isEmpty()
          && !Collections.disjoint(program.downstreamOf(kinked, any -> true), step.operands())) {
        continue;
      }
      for (int id : step.kept()) {
        Tensor centre = expectation.value(id);
        double[] left = new double[centre.size()];
        double largest = 0;
        for (Map<Integer, Tensor> values : around) {
          double[] near = values.get(id).reals();
          for (int i = 0; i < left.length; i++) {
            left[i] += near[i] - centre.reals()[i];
            largest = Math.max(largest, Math.abs(near[i] - centre.reals()[i]));
          }
        }
        double allowed = 1e-4 * largest + 2e-11 * (1 + centre.largest());
        // A change far above the step is a jump, even if it is the same both ways, as sign's is.
        if (largest > 0.05 || !DoubleStream.of(left).allMatch(rest -> Math.abs(rest) <= allowed)) {
          kinked.add(id);
        }
      }
    }
    return kinked;
  }

  /** Whether a call, alone, is at the edge of its domain or has a vertical tangent. */
  boolean isSingular(Step step) {
    if (Rounding.of(step) != Rounding.ROUNDS) {
      return false;
    }
    List<Integer> operands = step.operands().stream().distinct().filter(moving::contains).toList();
    Map<Integer, Tensor> at = new HashMap<>();
    step.operands()
        .forEach(id -> at.put(id, expectation.inputs().getOrDefault(id, expectation.value(id))));
    Direction direction = Direction.drawn(program.seed(), operands, at, false);
    for (double by : new double[] {STEP, -STEP}) {
      Map<Integer, Tensor> near = new HashMap<>(at);
      direction
          .parts()
          .forEach((id, d) -> near.put(id, d.with(i -> at.get(id).reals()[i] + by * d.reals()[i])));
      Map<Integer, Tensor> results = expectation.run(List.of(step), near, null);
      for (int id : step.kept()) {
        Tensor centre = expectation.value(id);
        Tensor change = centre.with(i -> results.get(id).reals()[i] - centre.reals()[i]);
        if (!change.all(moved -> Math.abs(moved) < 500 * STEP)) {
          return true;
        }
      }
    }
    return false;
  }
}
