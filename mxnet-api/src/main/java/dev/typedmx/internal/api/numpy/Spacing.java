package dev.typedmx.internal.api.numpy;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Scope;
import dev.typedmx.Shape;
import dev.typedmx.api.ops.Np;
import dev.typedmx.internal.api.steps.Axes;
import dev.typedmx.internal.api.steps.ExactNumbers;
import dev.typedmx.internal.api.steps.Extents;
import dev.typedmx.internal.api.steps.NumberOrArray;
import dev.typedmx.internal.api.steps.Promotion;
import dev.typedmx.internal.api.steps.StepScope;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Evenly spaced numbers between two ends. They are worked out in float64. */
public record Spacing(
    NumberOrArray start, NumberOrArray stop, long num, boolean endpoint, int axis) {
  /** Checks the arguments. */
  public Spacing {
    if (num < 0) {
      throw new IllegalArgumentException("num cannot be negative: " + num);
    }
    int ndim = shapeOf(start, stop).ndim() + 1;
    if (axis < -ndim || axis >= ndim) {
      throw new IllegalArgumentException(
          "axis must be from %s to %s for these ends, but is %s".formatted(-ndim, ndim - 1, axis));
    }
  }

  /** The body of {@code linspace}. */
  public static NDArray linspace(
      Scope scope,
      @Nullable NDArray out,
      NumberOrArray start,
      NumberOrArray stop,
      long num,
      boolean endpoint,
      @Nullable DType dtype,
      int axis) {
    Spacing spacing = new Spacing(start, stop, num, endpoint, axis);
    return StepScope.one(scope, List.of(), out, s -> spacing.samples(s, dtype));
  }

  /** The body of {@code linspaceAndStep}. */
  public static List<NDArray> linspaceAndStep(
      Scope scope,
      NumberOrArray start,
      NumberOrArray stop,
      long num,
      boolean endpoint,
      @Nullable DType dtype,
      int axis) {
    Spacing spacing = new Spacing(start, stop, num, endpoint, axis);
    DType real = spacing.dtypeOr(dtype != null && dtype.isFloatingPoint() ? dtype : null);
    return StepScope.all(
        scope, s -> List.of(spacing.samples(s, dtype), s.as(spacing.step(s), real)));
  }

  /** The body of {@code logspace}. */
  public static NDArray logspace(
      Scope scope,
      @Nullable NDArray out,
      NumberOrArray start,
      NumberOrArray stop,
      long num,
      boolean endpoint,
      @Nullable DType dtype,
      int axis,
      double base) {
    Spacing spacing = new Spacing(start, stop, num, endpoint, axis);
    return StepScope.one(
        scope,
        List.of(),
        out,
        s -> s.as(s.np.power(base, spacing.points(s)), spacing.dtypeOr(dtype)));
  }

  private static Shape shapeOf(NumberOrArray start, NumberOrArray stop) {
    List<Shape> shapes =
        NumberOrArray.arrays(start, stop).stream().map(StepScope::unnotedShape).toList();
    return Extents.broadcast(shapes)
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "start and stop must broadcast, but have the shapes " + shapes));
  }

  private DType dtypeOr(@Nullable DType asked) {
    if (asked != null) {
      return asked;
    }
    List<NDArray> arrays = NumberOrArray.arrays(start, stop);
    return arrays.isEmpty() ? DType.FLOAT32 : Promotion.real(Promotion.of(arrays));
  }

  private NDArray samples(StepScope s, @Nullable DType asked) {
    DType dtype = dtypeOr(asked);
    if (dtype.isFloatingPoint()) {
      return s.as(points(s), dtype);
    }
    Stream.ofNullable(start.number())
        .forEach(n -> ExactNumbers.checkBelow(53, "start", n.doubleValue(), dtype));
    Stream.ofNullable(stop.number())
        .forEach(n -> ExactNumbers.checkBelow(53, "stop", n.doubleValue(), dtype));
    return s.as(s.np.floor(points(s)), dtype);
  }

  private long intervals() {
    return endpoint ? num - 1 : num;
  }

  private boolean reachesStop() {
    return endpoint && num > 1;
  }

  private NDArray step(StepScope s) {
    NDArray span = s.np.subtract(stop.in(s, DType.FLOAT64), start.in(s, DType.FLOAT64));
    return s.np.divide(span, intervals() > 0 ? (double) intervals() : Double.NaN);
  }

  private NDArray points(StepScope s) {
    Number first = start.number();
    Number last = stop.number();
    if (first != null && last != null) {
      long count = reachesStop() ? num - 1 : num;
      double step = (last.doubleValue() - first.doubleValue()) / (double) count;
      // A step that is too small for a double needs the longer way.
      if (step != 0) {
        NDArray points = Creation.sequence(s, first, step, count, DType.FLOAT64);
        return reachesStop() ? s.np.append(points, s.constant(last, DType.FLOAT64)) : points;
      }
    }
    return rows(s);
  }

  /** The numbers along their axis, rounded just as NumPy's are. */
  private NDArray rows(StepScope s) {
    Np np = s.np;
    Shape ends = shapeOf(start, stop);
    int at = Math.floorMod(axis, ends.ndim() + 1);
    if (num == 0 || ends.size() == 0) {
      Shape noted = np.expandDims(step(s), at).shape();
      return s.zeros(Shape.of(Axes.replacing(noted, at, num)), DType.FLOAT64);
    }
    NDArray first = across(s, start, ends.ndim(), at);
    NDArray last = across(s, stop, ends.ndim(), at);
    Shape column =
        Shape.of(LongStream.rangeClosed(0, ends.ndim()).map(i -> i == at ? num : 1).toArray());
    NDArray places = np.reshape(Creation.sequence(s, 0.0, 1.0, num, DType.FLOAT64), column);
    double intervals = (double) Math.max(1, intervals());
    NDArray span = np.subtract(last, first);
    NDArray step = np.divide(span, intervals);
    NDArray offsets =
        np.where(
            np.any(np.equal(step, 0)),
            np.multiply(np.divide(places, intervals), span),
            np.multiply(places, step));
    NDArray rows = np.add(offsets, first);
    return reachesStop() ? np.where(np.equal(places, num - 1), last, rows) : rows;
  }

  /** An end with so many axes, and then one more for the numbers. */
  private static NDArray across(StepScope s, NumberOrArray end, int ndim, int at) {
    NDArray grown = end.in(s, DType.FLOAT64);
    while (grown.shape().ndim() < ndim) {
      grown = s.np.expandDims(grown, 0);
    }
    return s.np.expandDims(grown, at);
  }
}
