package dev.typedmx.api.programs.oracle;

import dev.typedmx.api.programs.form.Program;
import dev.typedmx.api.programs.form.Tensor;
import java.util.function.IntToDoubleFunction;

/** The outcome of a comparison, with what was wrong or why it is moot. */
public record Verdict(Kind kind, String detail) {
  public static final Verdict AGREES = new Verdict(Kind.AGREES, "");

  /** A comparison is moot if its answer is not well enough defined to call any other wrong. */
  public enum Kind {
    AGREES,
    MOOT,
    WRONG
  }

  static Verdict moot(String why) {
    return new Verdict(Kind.MOOT, why);
  }

  public static Verdict wrong(String what) {
    return new Verdict(Kind.WRONG, what);
  }

  /** Compares shapes, then elements. Reals may differ by a tolerance for each position. */
  public static Verdict of(int id, Tensor expected, Tensor actual, IntToDoubleFunction tolerance) {
    if (!expected.hasShapeOf(actual)) {
      return wrong(Program.name(id) + " should be " + expected + ", but is " + actual);
    }
    boolean whole = !expected.isReal() && !actual.isReal();
    int first = -1;
    int count = 0;
    for (int i = expected.size() - 1; i >= 0; i--) {
      double right = expected.reals()[i];
      double given = actual.reals()[i];
      boolean agrees =
          whole
              ? expected.wholes()[i] == actual.wholes()[i]
              : Double.compare(right, given) == 0
                  || (Double.isFinite(right)
                      && Math.abs(right - given) <= tolerance.applyAsDouble(i));
      if (!agrees) {
        first = i;
        count++;
      }
    }
    return count == 0
        ? AGREES
        : wrong(
            "%s, %s: element %s should be %s, but is %s (%s of %s differ)"
                .formatted(
                    Program.name(id),
                    actual,
                    first,
                    expected.text(first),
                    actual.text(first),
                    count,
                    actual.size()));
  }
}
