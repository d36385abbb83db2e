package dev.typedmx.internal.api.numpy;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.ops.Np;
import dev.typedmx.spi.Request;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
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
    return StepScope.one(request, s -> compute(s, request, 100));
  }

  /**
   * {@return the result of {@code quantile}}
   *
   * @param request the call
   */
  public static NDArray quantile(Request request) {
    return StepScope.one(request, s -> compute(s, request, 1));
  }

  private static NDArray compute(StepScope s, Request request, int whole) {
    Parameters p = new Parameters(request);
    Shape shape = request.inputs().get(0).shape();
    NDArray q =
        p.has("q_scalar")
            ? s.constant(p.number("q_scalar"), DType.FLOAT64)
            : request.inputs().get(1);
    double[] fractions =
        DoubleStream.of(q.toDoubleArray()).map(rank -> fraction(rank, whole)).toArray();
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
    NDArray columns =
        s.np.reshape(
            s.np.transpose(request.inputs().get(0), order),
            Shape.of(size(shape, reduced), size(shape, kept)));
    LongStream extents =
        p.flag("keepdims", false)
            ? all.stream().mapToLong(axis -> reduced.contains(axis) ? 1 : shape.get(axis))
            : kept.stream().mapToLong(shape::get);
    return s.np.reshape(
        ofColumns(s, columns, fractions, p.text("interpolation", "linear")),
        Shape.of(LongStream.concat(LongStream.of(q.shape().toArray()), extents).toArray()));
  }

  /** A row of results for each fraction. */
  private static NDArray ofColumns(
      StepScope s, NDArray columns, double[] fractions, String method) {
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
    NDArray result =
        switch (method) {
          case "lower" -> rows(s, sorted, places, Math::floor);
          case "higher" -> rows(s, sorted, places, Math::ceil);
          case "nearest" -> rows(s, sorted, places, Math::rint);
          case "midpoint" -> between(s, sorted, places, place -> 0.5);
          default -> between(s, sorted, places, place -> place % 1);
        };
    NDArray greatest = s.take(sorted, new long[] {last}, 0);
    return np.where(np.isnan(greatest), greatest, result);
  }

  private static NDArray between(
      StepScope s, NDArray sorted, double[] places, DoubleUnaryOperator weight) {
    Np np = s.np;
    NDArray low = s.as(rows(s, sorted, places, Math::floor), DType.FLOAT64);
    NDArray high = s.as(rows(s, sorted, places, Math::ceil), DType.FLOAT64);
    NDArray weights =
        s.array(DoubleStream.of(places).map(weight).toArray(), Shape.of(places.length, 1));
    NDArray mixed = np.add(np.multiply(low, np.subtract(1, weights)), np.multiply(high, weights));
    return s.as(np.where(np.equal(low, high), low, mixed), Promotion.real(sorted.dtype()));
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
