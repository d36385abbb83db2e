package dev.typedmx.api.programs.oracle;

import dev.typedmx.DType;
import dev.typedmx.MXNetException;
import dev.typedmx.api.programs.form.Program;
import dev.typedmx.api.programs.form.Step;
import dev.typedmx.api.programs.form.Tensor;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Judges gradients by a difference quotient of the reference, along a random direction.
 *
 * <p>A disagreement is moot if some array of the program has a kink there, or if a gradient is not
 * finite because some call's own derivative is not. The chain rule promises nothing at either.
 */
public final class Quotients {
  static final double STEP = 1e-6;
  private static final double NEAR = 2e-5;
  private static final int SAMPLES = 8;
  private static final int TRIANGLES = 6;
  private static final double MARGIN = 4;

  private final Program program;
  private final Expectation expectation;
  private final Kinks kinks;
  private final List<Step> steps;
  private final Map<Integer, Tensor> heads = new LinkedHashMap<>();
  private final Map<List<Object>, Line> lines = new HashMap<>();

  public Quotients(Program program, Expectation expectation) {
    this.program = program;
    this.expectation = expectation;
    Set<Integer> moving =
        program.downstreamOf(program.learners(), id -> expectation.value(id).isReal());
    Set<Integer> touched = program.downstreamOf(program.learners(), id -> true);
    steps = program.steps().stream().filter(step -> touched.containsAll(step.kept())).toList();
    kinks = new Kinks(program, expectation, steps, moving);
    for (int id : program.outputs()) {
      if (moving.contains(id)) {
        heads.put(id, program.head(id).make(DType.FLOAT32, expectation.value(id).shape()));
      }
    }
  }

  /** The head gradient of each output that depends on an input that learns. */
  public Map<Integer, Tensor> heads() {
    return heads;
  }

  public Verdict judge(Map<Integer, Tensor> gradients) {
    if (expectation.reference().isCoarse()) {
      return Verdict.moot("no float64 kernel");
    }
    for (Step step : steps) {
      if (!Stream.concat(step.operands().stream(), step.kept().stream())
          .allMatch(id -> expectation.value(id).all(Double::isFinite))) {
        return Verdict.moot("a value is not finite");
      }
    }
    try {
      Verdict verdict = line(false, program.learners()).judge(gradients);
      if (verdict.kind() != Verdict.Kind.MOOT
          || !gradients.values().stream().allMatch(g -> g.all(Double::isFinite))) {
        return verdict;
      }
      // Failing a way along the kinks, there are the inputs that come after them.
      Line along = line(true, program.learners());
      verdict = along.judge(gradients);
      List<Integer> later =
          verdict.kind() == Verdict.Kind.MOOT ? along.learnersPastKinks() : List.of();
      Verdict partial = later.isEmpty() ? verdict : line(true, later).judge(gradients);
      return (!later.isEmpty() && partial.kind() == Verdict.Kind.AGREES)
          ? Verdict.moot("a kink, but the inputs past it agree")
          : partial;
    } catch (IllegalArgumentException | MXNetException shapeOrDomainChanged) {
      return Verdict.moot("a jump");
    }
  }

  private Line line(boolean keepsTies, List<Integer> learners) {
    return lines.computeIfAbsent(
        List.of(keepsTies, learners), key -> new Line(keepsTies, learners));
  }

  /** The program along one direction. */
  private final class Line {
    private final boolean keepsTies;
    private final List<Integer> learners;
    private final Direction direction;
    private final Map<Integer, Tensor> ahead;
    private final Map<Integer, Tensor> behind;
    private final double quotient;
    private @Nullable Boolean smooth;
    private @Nullable Double spread;

    Line(boolean keepsTies, List<Integer> learners) {
      this.learners = learners;
      this.keepsTies = keepsTies;
      direction = direction(0);
      ahead = moved(direction, STEP, null);
      behind = moved(direction, -STEP, null);
      quotient = slope(ahead::get, behind::get, 2 * STEP);
    }

    Verdict judge(Map<Integer, Tensor> gradients) {
      double claimed = 0;
      double squares = 0;
      for (Map.Entry<Integer, Tensor> part : direction.parts().entrySet()) {
        double[] gradient = gradients.get(part.getKey()).reals();
        for (int i = 0; i < gradient.length; i++) {
          double term = gradient[i] * part.getValue().reals()[i];
          claimed += term;
          squares += term * term;
        }
      }
      boolean finite = Double.isFinite(claimed);
      double error = Math.abs(claimed - quotient);
      double near = NEAR * (Math.sqrt(squares) + Math.abs(quotient));
      if (finite && error <= near) {
        return Verdict.AGREES;
      } else if (!isSmooth()) {
        return Verdict.moot("a kink");
      } else if (!finite && steps.stream().anyMatch(kinks::isSingular)) {
        return Verdict.moot("a call has no finite derivative");
      } else if (finite && error <= near + MARGIN * spread()) {
        return MARGIN * spread() <= 0.01 * Math.max(1, Math.sqrt(squares))
            ? Verdict.AGREES
            : Verdict.moot("rounding can change it altogether");
      } else if (!Collections.disjoint(expectation.unstable(), heads.keySet())) {
        return Verdict.moot("rounding can change it altogether");
      }
      return Verdict.wrong(
          "along a random direction the slope is %s, but the gradients give %s%s"
              .formatted((float) quotient, (float) claimed, elementAtFault(gradients)));
    }

    List<Integer> learnersPastKinks() {
      List<Integer> kinked = kinks.kinked(List.of(ahead, behind));
      return kinked.isEmpty()
          ? List.of()
          : learners.stream()
              .filter(
                  id ->
                      Collections.disjoint(kinked, program.downstreamOf(List.of(id), any -> true)))
              .toList();
    }

    private Direction direction(int number) {
      return Direction.drawn(
          31L * program.seed() + number, learners, expectation.inputs(), keepsTies);
    }

    /** A median of ties is straight along any one line, so sums of directions are tried too. */
    private boolean isSmooth() {
      if (smooth == null) {
        smooth =
            kinks.isFlat(List.of(ahead, behind))
                && IntStream.rangeClosed(1, TRIANGLES)
                    .mapToObj(this::direction)
                    .allMatch(
                        other ->
                            kinks.isFlat(
                                List.of(
                                    ahead,
                                    moved(other, STEP, null),
                                    moved(direction.closing(other), STEP, null))));
      }
      return smooth;
    }

    /** How far the quotient is moved by noise, and by being taken from one side. */
    private double spread() {
      if (spread == null) {
        double most = Math.abs(slope(ahead::get, expectation::value, STEP) - quotient);
        for (int sample = 0; sample < SAMPLES; sample++) {
          Map<Integer, Tensor> to = moved(direction, STEP, new Noise(sample, STEP));
          Map<Integer, Tensor> from = moved(direction, -STEP, new Noise(sample, -STEP));
          most = Math.max(most, Math.abs(slope(to::get, from::get, 2 * STEP) - quotient));
        }
        spread = Double.isNaN(most) ? Double.POSITIVE_INFINITY : most;
      }
      return spread;
    }
  }

  /** For the report: an element of the gradients that its own quotient contradicts. */
  private String elementAtFault(Map<Integer, Tensor> gradients) {
    for (int id : program.learners()) {
      Tensor given = gradients.get(id);
      int[] suspects =
          IntStream.range(0, given.size())
              .filter(i -> i < 6 || i >= given.size() - 2 || !Double.isFinite(given.reals()[i]))
              .limit(10)
              .toArray();
      for (int at : suspects) {
        Direction unit = new Direction(Map.of(id, given.with(i -> i == at ? 1 : 0)));
        double right = slope(moved(unit, STEP, null)::get, moved(unit, -STEP, null)::get, 2 * STEP);
        double claimed = given.reals()[at];
        if (!Double.isFinite(claimed)
            || Math.abs(right - claimed) > 1e-3 * (Math.abs(right) + 0.01)) {
          return "; element %s of %s's gradient should be %s, but is %s"
              .formatted(at, Program.name(id), (float) right, (float) claimed);
        }
      }
    }
    return "";
  }

  private Map<Integer, Tensor> moved(Direction direction, double by, @Nullable Noise noise) {
    Map<Integer, Tensor> start = new HashMap<>(expectation.inputs());
    program
        .steps()
        .forEach(step -> step.kept().forEach(id -> start.put(id, expectation.value(id))));
    direction
        .parts()
        .forEach(
            (id, d) -> {
              Tensor x = start.get(id);
              start.put(id, x.with(i -> x.reals()[i] + by * d.reals()[i]));
            });
    Map<Integer, Tensor> values =
        expectation.run(noise == null ? steps : program.steps(), start, noise);
    if (!values.entrySet().stream()
        .allMatch(it -> it.getValue().hasShapeOf(expectation.value(it.getKey())))) {
      throw new IllegalArgumentException("A shape depends on the values");
    }
    return values;
  }

  private double slope(
      Function<Integer, Tensor> to, Function<Integer, Tensor> from, double distance) {
    double rise = 0;
    for (Map.Entry<Integer, Tensor> head : heads.entrySet()) {
      double[] high = to.apply(head.getKey()).reals();
      double[] low = from.apply(head.getKey()).reals();
      for (int i = 0; i < high.length; i++) {
        rise += head.getValue().reals()[i] * (high[i] - low[i]);
      }
    }
    return rise / distance;
  }
}
