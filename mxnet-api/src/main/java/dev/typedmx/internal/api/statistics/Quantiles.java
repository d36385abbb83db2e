package dev.typedmx.internal.api.statistics;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.ops.Np;
import dev.typedmx.internal.api.numpy.Conversions;
import dev.typedmx.internal.api.steps.Axes;
import dev.typedmx.internal.api.steps.Extents;
import dev.typedmx.internal.api.steps.Parameters;
import dev.typedmx.internal.api.steps.Promotion;
import dev.typedmx.internal.api.steps.StepScope;
import dev.typedmx.internal.edge.NDArrays;
import dev.typedmx.spi.Request;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Percentiles and quantiles, read from a sorted copy. */
public final class Quantiles {
  private Quantiles() {}

  /**
   * {@return the result of {@code percentile}}
   *
   * @param request the call
   */
  public static NDArray percentile(Request request) {
    return answer(request, 100);
  }

  /**
   * {@return the result of {@code quantile}}
   *
   * @param request the call
   */
  public static NDArray quantile(Request request) {
    return answer(request, 1);
  }

  private static NDArray answer(Request request, int whole) {
    return Conversions.ofResult(
        request, r -> StepScope.one(r, s -> compute(s, widened(s, r), whole)));
  }

  /** A mixture of elements is as precise as the ranks, if those are wider reals. */
  private static Request widened(StepScope s, Request request) {
    NDArray a = request.inputs().get(0);
    NDArray q = request.inputs().get(request.inputs().size() - 1);
    DType own = Promotion.real(a.dtype());
    DType dtype = Promotion.of(own, q.dtype());
    return dtype == own
            || QuantilePlaces.chooses(new Parameters(request).text("interpolation", "linear"))
        ? request
        : request.call(s, List.of(s.as(a, dtype), q)).request();
  }

  /**
   * {@return the values at some ranks}
   *
   * @param s runs the steps
   * @param request the call
   * @param whole the rank of the greatest value
   */
  public static NDArray compute(StepScope s, Request request, int whole) {
    Parameters p = new Parameters(request);
    Shape shape = request.inputs().get(0).shape();
    NDArray q =
        p.has("q_scalar")
            ? s.constant(p.number("q_scalar"), DType.FLOAT64)
            : request.inputs().get(1);
    // A traced constant cannot be read.
    double[] ranks =
        p.has("q_scalar") ? new double[] {p.number("q_scalar").doubleValue()} : q.toDoubleArray();
    double[] fractions = DoubleStream.of(ranks).map(rank -> fraction(rank, whole)).toArray();
    List<Integer> all = IntStream.range(0, shape.ndim()).boxed().toList();
    List<Integer> reduced =
        p.has("axis")
            ? LongStream.of(p.integers("axis")).mapToObj(axis -> Axes.of(axis, shape)).toList()
            : all;
    if (reduced.stream().distinct().count() < reduced.size()) {
      throw new IllegalArgumentException("An axis is repeated in " + reduced);
    }
    List<Integer> kept = all.stream().filter(axis -> !reduced.contains(axis)).toList();

    long[] order = Stream.concat(reduced.stream(), kept.stream()).mapToLong(axis -> axis).toArray();
    if (s.keepsFree(request.inputs().get(0))
        && shape.ndim() < StepScope.MAX_KERNEL_AXES
        && !reduced.isEmpty()
        && q.shape().ndim() <= 1
        && fractions.length > 0) {
      NDArray moved = s.np.transpose(request.inputs().get(0), order);
      NDArray each =
          FreeQuantiles.of(s, moved, reduced.size(), fractions, p.text("interpolation", "linear"));
      NDArray shaped = p.flag("keepdims", false) ? FreeQuantiles.keeping(s, each, reduced) : each;
      return q.shape().ndim() == 0 ? s.np.squeeze(shaped, o -> o.axis(0)) : shaped;
    }
    NDArray columns =
        s.np.reshape(
            shape.ndim() <= StepScope.MAX_KERNEL_AXES
                ? s.np.transpose(request.inputs().get(0), order)
                : reducedFirst(s, request.inputs().get(0), reduced),
            Shape.of(size(shape, reduced), size(shape, kept)));
    LongStream extents =
        p.flag("keepdims", false)
            ? all.stream().mapToLong(axis -> reduced.contains(axis) ? 1 : shape.get(axis))
            : kept.stream().mapToLong(shape::get);
    return s.np.reshape(
        ofColumns(
            s,
            columns,
            fractions,
            s.np.divide(s.as(q, DType.FLOAT64), whole),
            p.text("interpolation", "linear")),
        Shape.of(LongStream.concat(LongStream.of(q.shape().toArray()), extents).toArray()));
  }

  /** A transposition for any number of axes, which moves one at a time and leaves them merged. */
  private static NDArray reducedFirst(StepScope s, NDArray a, List<Integer> reduced) {
    long[] left = a.shape().toArray();
    NDArray moved = a;
    long rows = 1;
    for (int axis : reduced) {
      Shape rest = Shape.of(left);
      long outer = Extents.between(rest, 0, axis).size();
      long inner = Extents.between(rest, axis + 1, left.length).size();
      moved = s.np.swapaxes(s.np.reshape(moved, Shape.of(rows, outer, left[axis], inner)), 1, 2);
      rows *= left[axis];
      left[axis] = 1;
    }
    return moved;
  }

  /** A row of results for each fraction. They come as an array too, which may need a gradient. */
  private static NDArray ofColumns(
      StepScope s, NDArray columns, double[] fractions, NDArray q, String method) {
    Np np = s.np;
    long last = columns.shape().get(0) - 1;
    if (last < 0) {
      return np.full(
          Shape.of(fractions.length, columns.shape().get(1)),
          Double.NaN,
          o -> o.dtype(Promotion.real(columns.dtype())));
    }
    double[] places = DoubleStream.of(fractions).map(fraction -> fraction * last).toArray();
    NDArray sorted = np.sort(columns, o -> o.axis(0));
    // At a whole place, the slope by the rank is that toward the next value.
    DoubleUnaryOperator next =
        NDArrays.needsGradient(q)
            ? place -> Math.min(Math.floor(place) + 1, (double) last)
            : Math::ceil;
    // For the usual methods Java finds the places, which saves calls.
    NDArray result =
        switch (method) {
          case "lower" -> rows(s, sorted, places, Math::floor);
          case "higher" -> rows(s, sorted, places, Math::ceil);
          case "nearest" -> rows(s, sorted, places, Math::rint);
          case "midpoint" -> between(s, sorted, places, Math::ceil, s.constant(0.5, DType.FLOAT64));
          case "linear" ->
              between(
                  s,
                  sorted,
                  places,
                  next,
                  np.mod(np.multiply(np.reshape(q, Shape.of(places.length, 1)), last), 1));
          default -> read(s, sorted, s.constant(last + 1, DType.FLOAT64), np.ravel(q), method);
        };
    NDArray greatest = s.take(sorted, new long[] {last}, 0);
    return np.where(np.isnan(greatest), greatest, result);
  }

  /** The quantiles of n sorted rows, at places that the library works out. */
  static NDArray read(StepScope s, NDArray sorted, NDArray n, NDArray fractions, String method) {
    Np np = s.np;
    NDArray places = new QuantilePlaces(s, n, fractions).by(method);
    UnaryOperator<NDArray> rows = at -> np.take(sorted, s.as(at, DType.INT64), o -> o.axis(0));
    if (QuantilePlaces.chooses(method)) {
      return rows.apply(places);
    }
    NDArray below = np.floor(places);
    int ndim = sorted.shape().ndim();
    Shape column = Shape.of(LongStream.range(0, ndim).map(i -> i == 0 ? -1 : 1).toArray());
    NDArray above =
        NDArrays.needsGradient(fractions)
            ? np.minimum(np.add(below, 1), np.subtract(n, 1))
            : np.ceil(places);
    return mixed(
        s, rows.apply(below), rows.apply(above), np.reshape(np.subtract(places, below), column));
  }

  private static NDArray between(
      StepScope s, NDArray sorted, double[] places, DoubleUnaryOperator above, NDArray weights) {
    return mixed(s, rows(s, sorted, places, Math::floor), rows(s, sorted, places, above), weights);
  }

  private static NDArray mixed(StepScope s, NDArray lower, NDArray higher, NDArray weights) {
    Np np = s.np;
    NDArray low = s.as(lower, DType.FLOAT64);
    NDArray high = s.as(higher, DType.FLOAT64);
    NDArray mixed = np.add(np.multiply(low, np.subtract(1, weights)), np.multiply(high, weights));
    return s.as(np.where(np.equal(low, high), low, mixed), Promotion.real(lower.dtype()));
  }

  private static NDArray rows(
      StepScope s, NDArray sorted, double[] places, DoubleUnaryOperator rounding) {
    return s.take(
        sorted, DoubleStream.of(places).map(rounding).mapToLong(Math::round).toArray(), 0);
  }

  private static double fraction(double rank, int whole) {
    if (!(rank >= 0 && rank <= whole)) {
      throw new IllegalArgumentException("q must be from 0 to " + whole + ", but is " + rank);
    }
    return rank / whole;
  }

  private static long size(Shape shape, List<Integer> axes) {
    return Shape.of(axes.stream().mapToLong(shape::get).toArray()).size();
  }
}
