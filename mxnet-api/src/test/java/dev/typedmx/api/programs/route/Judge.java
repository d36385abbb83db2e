package dev.typedmx.api.programs.route;

import dev.typedmx.api.MX;
import dev.typedmx.api.programs.form.Input;
import dev.typedmx.api.programs.form.Program;
import dev.typedmx.api.programs.form.Step;
import dev.typedmx.api.programs.form.Tensor;
import dev.typedmx.api.programs.oracle.Expectation;
import dev.typedmx.api.programs.oracle.NumpyOracle;
import dev.typedmx.api.programs.oracle.Quotients;
import dev.typedmx.api.programs.oracle.Verdict;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;

/** Compares what routes give with what the oracles expect of one program, and counts. */
final class Judge {
  private final MX mx;
  private final Program program;
  private final Map<Integer, Tensor> copied;
  private final Counts counts;
  private final Map<Boolean, Expectation> expectations = new HashMap<>();
  private final Map<Boolean, Quotients> quotients = new HashMap<>();

  private boolean copiesAreRight;

  /** Ends a route at its first fault. */
  static final class Found extends RuntimeException {
    private static final long serialVersionUID = 1;

    final transient Fault fault;

    Found(Fault fault) {
      super(null, null, false, false);
      this.fault = fault;
    }
  }

  Judge(MX mx, Program program, Map<Integer, Tensor> copied, Counts counts) {
    this.mx = mx;
    this.program = program;
    this.copied = copied;
    this.counts = counts;
  }

  private Expectation expectation(Route route) {
    return expectations.computeIfAbsent(
        moves(route), mode -> new Expectation(mx, program, copied, mode));
  }

  Quotients quotients(Route route) {
    return quotients.computeIfAbsent(
        moves(route), mode -> new Quotients(program, expectation(route)));
  }

  void value(Route route, int id, Tensor actual) {
    Tensor copy = copied.get(id);
    if (route != Route.FLOAT64 && actual.dtype() != copy.dtype()) {
      note(
          route,
          Fault.Kind.VALUE,
          "copies",
          Verdict.wrong(Program.name(id) + " is " + actual + ", but on copies " + copy));
    } else if (copiesAreRight && !moves(route) && actual.isSameAs(copy)) {
      note(route, Fault.Kind.VALUE, "copies", Verdict.AGREES);
    } else {
      note(route, Fault.Kind.VALUE, "reference", expectation(route).judge(id, actual));
    }
  }

  /** Judges every result on copies. From then on, one that equals its copy needs no reference. */
  void copies() {
    program
        .steps()
        .forEach(step -> step.kept().forEach(id -> value(Route.COPIED, id, copied.get(id))));
    copiesAreRight = true;
  }

  /** The reference itself is judged, call by call. */
  void reference(NumpyOracle numpy) throws IOException {
    for (Step step : program.steps()) {
      numpy
          .judge(step, expectation(Route.NUMPY))
          .ifPresent(verdict -> note(Route.NUMPY, Fault.Kind.VALUE, "NumPy", verdict));
    }
  }

  void gradients(Route route, Map<Integer, Tensor> gradients) {
    boolean finite =
        gradients.values().stream().allMatch(gradient -> gradient.all(Double::isFinite));
    note(
        route,
        finite ? Fault.Kind.GRADIENT : Fault.Kind.NAN_GRADIENT,
        "quotients",
        quotients(route).judge(gradients));
  }

  /** After a run, an input is as it was, unless it is a statistic that training has moved. */
  void input(Route route, Input input, Tensor actual) {
    Tensor before = copied.get(input.id());
    if (input.role() == Input.Role.STATE && moves(route)) {
      note(route, Fault.Kind.STATE, "reference", expectation(route).judge(input.id(), actual));
    } else if (!actual.isSameAs(before)) {
      throw new Found(
          new Fault(
              route,
              Fault.Kind.CHANGED_INPUT,
              Verdict.of(input.id(), before, actual, i -> 0).detail()));
    }
  }

  private void note(Route route, Fault.Kind kind, String oracle, Verdict verdict) {
    String name = route.label() + " with " + oracle;
    counts.add(Counts.COMPARED, name);
    if (verdict.kind() == Verdict.Kind.MOOT) {
      counts.add(Counts.MOOT, oracle + ": " + verdict.detail());
    } else if (verdict.kind() == Verdict.Kind.WRONG) {
      throw new Found(new Fault(route, kind, verdict.detail()));
    }
  }

  private boolean moves(Route route) {
    return route.trains(program) && program.dependsOnMode();
  }
}
