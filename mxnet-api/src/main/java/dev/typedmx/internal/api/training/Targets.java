package dev.typedmx.internal.api.training;

import static dev.typedmx.internal.api.steps.StepScope.unnotedShape;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.internal.api.steps.StepScope;
import dev.typedmx.internal.api.steps.ValueChecks;
import dev.typedmx.internal.edge.Scopes;
import java.util.Arrays;
import java.util.function.DoublePredicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Checks what a prediction is compared with. Nothing is ever broadcast. */
public final class Targets {
  private Targets() {}

  /** Sums in 16 bits would overflow, or lose their small terms. */
  public static DType workingType(NDArray prediction) {
    return prediction.dtype() == DType.FLOAT64 ? DType.FLOAT64 : DType.FLOAT32;
  }

  public static void checkShape(String name, NDArray array, Shape needed, String whose) {
    if (!unnotedShape(array).equals(needed)) {
      throw new IllegalArgumentException(
          "%s must have the shape %s, %s, but has %s. Nothing is broadcast."
              .formatted(name, needed, whose, unnotedShape(array)));
    }
  }

  static void checkNotEmpty(String name, NDArray array) {
    if (StepScope.isEmpty(array)) {
      throw new IllegalArgumentException(
          name + " needs at least one element, but has the shape " + unnotedShape(array));
    }
  }

  static Shape without(Shape shape, int axis) {
    return Shape.of(
        IntStream.range(0, shape.ndim()).filter(i -> i != axis).mapToLong(shape::get).toArray());
  }

  /** Labels that are all classes, or else the ignored one. */
  static NDArray classes(StepScope s, NDArray labels, long count, @Nullable Long ignored) {
    return checked(
        s,
        "labels",
        labels,
        classRule(count) + (ignored == null ? "" : ", or the ignored " + ignored),
        value -> isClass(value, count) || (ignored != null && value == (double) ignored),
        () -> {
          NDArray real = s.cast(labels, DType.FLOAT64);
          NDArray kept = ignored == null ? real : s.np.multiply(real, kept(s, real, ignored));
          return s.np.equal(kept, s.np.clip(s.np.floor(kept), 0.0, count - 1.0));
        });
  }

  /** 0 for each ignored label, and 1 for the others. */
  static NDArray kept(StepScope s, NDArray labels, long ignored) {
    return s.as(s.np.notEqual(labels, (double) ignored), labels.dtype());
  }

  static NDArray probabilities(StepScope s, String name, NDArray real) {
    return checked(
        s,
        name,
        real,
        "probabilities, from 0 to 1",
        value -> value >= 0 && value <= 1,
        () -> s.np.equal(real, s.np.clip(real, 0.0, 1.0)));
  }

  static NDArray weights(StepScope s, String name, NDArray real) {
    return checked(
        s,
        name,
        real,
        "finite and at least 0",
        value -> value >= 0 && Double.isFinite(value),
        () -> s.np.equal(real, s.np.clip(real, 0.0, (double) Float.MAX_VALUE)));
  }

  /** Reads labels, which must all be classes. */
  static long[] readClasses(String name, NDArray labels, long count) {
    double[] values = read(name, labels, classRule(count), value -> isClass(value, count));
    return Arrays.stream(values).mapToLong(value -> (long) value).toArray();
  }

  static double[] read(String name, NDArray array, String rule, DoublePredicate fits) {
    double[] values = array.toDoubleArray();
    for (int i = 0; i < values.length; i++) {
      if (!fits.test(values[i])) {
        throw new IllegalArgumentException(
            "%s must be %s, but element %s is %s"
                .formatted(name, rule, i, Double.toString(values[i]).replaceFirst("\\.0$", "")));
      }
    }
    return values;
  }

  static boolean isClass(double value, long count) {
    return value >= 0 && value < (double) count && value == Math.rint(value);
  }

  private static String classRule(long count) {
    return "classes, which are whole numbers from 0 to " + (count - 1);
  }

  /** A trace has no values yet, so its model makes the check each time it runs. */
  private static NDArray checked(
      StepScope s,
      String name,
      NDArray array,
      String rule,
      DoublePredicate fits,
      Supplier<NDArray> fitsInTrace) {
    if (ValueChecks.areSkippedIn(s)) {
      return array;
    }
    if (Scopes.isTracing(s)) {
      return ValueChecks.provided(s, array, fitsInTrace.get(), name + " must be " + rule);
    }
    read(name, array, rule, fits);
    return array;
  }
}
