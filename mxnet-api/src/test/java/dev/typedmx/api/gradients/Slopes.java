package dev.typedmx.api.gradients;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.typedmx.DType;
import dev.typedmx.MXNetException;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.GradientCheck;
import dev.typedmx.api.GradientCheck.Verdict;
import dev.typedmx.api.MX;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;

/** Gives each test a scope and ways to judge gradients, and fails it with all that it found. */
abstract class Slopes {
  static final List<DType> REALS = List.of(DType.FLOAT32, DType.FLOAT64);
  static final double INF = Double.POSITIVE_INFINITY;
  static final double NAN = Double.NaN;

  final MX mx = MX.open();
  private final Random random = new Random(5);
  private final List<String> faults = new ArrayList<>();

  @AfterEach
  void closeAndJudge() {
    mx.close();
    assertWithMessage(String.join("\n", faults)).that(faults.size()).isEqualTo(0);
  }

  static double[] of(double... values) {
    return values;
  }

  NDArray vector(double... values) {
    return mx.array(values);
  }

  NDArray matrix(int rows, double... values) {
    return mx.array(values, Shape.of(rows, values.length / rows));
  }

  NDArray integers(long... values) {
    return mx.array(values);
  }

  /** Seeded float64 values from -1 to 1. */
  NDArray any(long... extents) {
    Shape shape = Shape.of(extents);
    return mx.array(random.doubles(shape.size(), -1, 1).toArray(), shape);
  }

  /** The gradient of the result's sum must have these values, in both precisions. */
  void expect(String what, NDArray at, BiFunction<MX, NDArray, NDArray> f, double... gradient) {
    for (DType dtype : REALS) {
      try {
        compare(what + " in " + dtype, gradient(mx.np().cast(at, dtype), f), gradient);
      } catch (IllegalStateException | IllegalArgumentException | MXNetException e) {
        faults.add(what + " in " + dtype + ": " + e);
      }
    }
  }

  /** The backward pass must throw, with these words. */
  void expectRefusal(String words, NDArray at, BiFunction<MX, NDArray, NDArray> f) {
    assertThat(assertThrows(IllegalStateException.class, () -> gradient(mx.np().copy(at), f)))
        .hasMessageThat()
        .contains(words);
  }

  /**
   * In both precisions, recording keeps the result, and every gradient is a difference quotient.
   */
  void check(String what, BiFunction<MX, List<NDArray>, NDArray> f, NDArray... inputs) {
    REALS.forEach(dtype -> check(what, dtype, f, inputs));
  }

  void check(
      String what, DType dtype, BiFunction<MX, List<NDArray>, NDArray> f, NDArray... inputs) {
    try (MX scope = mx.training()) {
      List<NDArray> cast = Stream.of(inputs).map(a -> scope.np().cast(a, dtype)).toList();
      double[] eager = f.apply(scope, cast).toDoubleArray();
      Map<String, Verdict> verdicts =
          new GradientCheck(scope, cast, (m, in) -> List.of(f.apply(m, in))).inEveryWay();
      if (verdicts.containsValue(Verdict.WRONG)
          || verdicts.containsValue(Verdict.REFUSED)
          || (dtype == DType.FLOAT64 && !verdicts.containsValue(Verdict.RIGHT))) {
        faults.add(what + " in " + dtype + ": " + verdicts);
      }
      cast.forEach(NDArray::attachGrad);
      try (MX tape = scope.recording()) {
        NDArray recorded = f.apply(tape, cast);
        compare(what + ", recorded in " + dtype, recorded.toDoubleArray(), eager);
        recorded.backward();
      }
    } catch (IllegalStateException | IllegalArgumentException | MXNetException e) {
      faults.add(what + " in " + dtype + ": " + e);
    }
  }

  void checkOne(String what, BiFunction<MX, NDArray, NDArray> f, NDArray input) {
    check(what, (m, in) -> f.apply(m, in.get(0)), input);
  }

  void compare(String what, double[] actual, double[] expected) {
    boolean close = actual.length == expected.length;
    for (int i = 0; close && i < actual.length; i++) {
      close =
          Double.compare(actual[i], expected[i]) == 0
              || (Double.isFinite(expected[i])
                  && Math.abs(actual[i] - expected[i]) <= 1e-4 * (1 + Math.abs(expected[i])));
    }
    if (!close) {
      faults.add(what + ": " + start(actual) + ", not " + start(expected));
    }
  }

  static NDArray byName(MX m, String operator, Map<String, String> parameters, NDArray... inputs) {
    return m.invoke(operator, List.of(inputs), parameters).get(0);
  }

  /** The gradient starts as sevens, which the pass must overwrite. */
  double[] gradient(NDArray x, BiFunction<MX, NDArray, NDArray> f) {
    x.attachGrad();
    x.grad().copyFrom(DoubleStream.generate(() -> 7).limit(x.shape().size()).toArray());
    try (MX tape = mx.recording()) {
      f.apply(tape, x).backward();
    }
    return x.grad().toDoubleArray();
  }

  private static String start(double[] values) {
    return Arrays.toString(Arrays.copyOf(values, Math.min(values.length, 12)));
  }
}
