package dev.typedmx.api.programs.oracle;

import dev.typedmx.MXNetException;
import dev.typedmx.api.MX;
import dev.typedmx.api.programs.form.Input;
import dev.typedmx.api.programs.form.Program;
import dev.typedmx.api.programs.form.Step;
import dev.typedmx.api.programs.form.Tensor;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * A program's right values in one mode.
 *
 * <p>A result that is very near the reference's agrees. Only for one that is not, the reference is
 * run again with {@link Noise}, to learn how far rounding alone can move each element.
 */
public final class Expectation {
  private static final double NEAR = 1e-5;
  private static final int SAMPLES = 12;
  private static final double MARGIN = 3;

  private final Program program;
  private final Reference reference;
  private final Map<Integer, Tensor> inputs = new HashMap<>();
  private final Set<Integer> positions = new HashSet<>();
  private final Map<Integer, Tensor> values;
  private final Map<Integer, Tensor> spreads = new HashMap<>();
  private @Nullable Set<Integer> unstable;

  public Expectation(MX mx, Program program, Map<Integer, Tensor> given, boolean training) {
    this.program = program;
    reference = new Reference(mx, training);
    for (Input input : program.inputs()) {
      inputs.put(input.id(), given.get(input.id()).widened());
      if (input.role() == Input.Role.POSITIONS) {
        positions.add(input.id());
      }
    }
    values = run(program.steps(), inputs, null);
  }

  /** An array's right value. That of a statistic is the one that the program leaves. */
  public Tensor value(int id) {
    return values.get(id);
  }

  public Verdict judge(int id, Tensor actual) {
    Tensor expected = values.get(id);
    double typical = expected.typical();
    IntToDoubleFunction near = i -> NEAR * (Math.abs(expected.reals()[i]) + typical);
    Verdict strict = Verdict.of(id, expected, actual, near);
    if (strict.kind() == Verdict.Kind.AGREES) {
      return strict;
    }
    if (unstable().contains(id)) {
      return Verdict.moot("rounding can change it altogether");
    }
    Tensor spread = spreads.get(id);
    double usual = spread.typical();
    return Verdict.of(
        id, expected, actual, i -> near.applyAsDouble(i) + MARGIN * spread.reals()[i] + usual);
  }

  Map<Integer, Tensor> inputs() {
    return inputs;
  }

  Reference reference() {
    return reference;
  }

  Map<Integer, Tensor> run(List<Step> steps, Map<Integer, Tensor> start, @Nullable Noise noise) {
    return reference.run(steps, start, positions, noise);
  }

  /** The arrays that rounding can move by a jump or out of a domain, and all that follow them. */
  Set<Integer> unstable() {
    if (unstable == null) {
      unstable = measure();
    }
    return unstable;
  }

  private Set<Integer> measure() {
    Set<Integer> jumpy = new HashSet<>();
    values.forEach(
        (id, value) -> spreads.put(id, Tensor.of(value.shape(), new double[value.size()])));
    for (int sample = 0; sample < SAMPLES; sample++) {
      try {
        run(program.steps(), inputs, new Noise(sample, 0))
            .forEach(
                (id, moved) -> spreads.put(id, widest(spreads.get(id), values.get(id), moved)));
      } catch (IllegalArgumentException | MXNetException shapeOrDomainChanged) {
        return values.keySet();
      }
    }
    boolean meantFinite = inputs.values().stream().allMatch(x -> x.all(Double::isFinite));
    for (Step step : program.steps()) {
      Rounding rounding = Rounding.of(step);
      for (int id : step.kept()) {
        Tensor value = values.get(id);
        boolean discrete =
            !value.isReal() || rounding == Rounding.JUMPS || rounding == Rounding.RANKS;
        double jump = discrete ? 0 : Math.max(1e-3, 0.02 * value.largest());
        // Calls are drawn for operands in their domains, but training mode gives them others.
        if (!spreads.get(id).all(moved -> moved <= jump)
            || (meantFinite && !value.all(Double::isFinite))) {
          jumpy.add(id);
        }
      }
    }
    Set<Integer> reached = program.downstreamOf(jumpy, id -> true);
    for (Step step : program.steps()) {
      if (step.usesBatchStatistics() && reached.contains(step.operand(0))) {
        reached.addAll(List.of(step.operand(3), step.operand(4)));
      }
    }
    return reached;
  }

  private static Tensor widest(Tensor spread, Tensor value, Tensor moved) {
    if (!value.hasShapeOf(moved)) {
      return spread.with(i -> Double.NaN);
    }
    return spread.with(
        i ->
            Double.compare(value.reals()[i], moved.reals()[i]) == 0
                ? spread.reals()[i]
                : Math.max(spread.reals()[i], Math.abs(value.reals()[i] - moved.reals()[i])));
  }
}
