package dev.typedmx.internal.api.statistics;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.internal.api.steps.StepScope;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;

/** Quantiles whose positions a trace computes for each run, so that it serves any extents. */
final class FreeQuantiles {
  // To npx().reshape: join the first two axes, and keep the rest.
  private static final Shape JOIN_TWO = Shape.of(-5, -4);

  private FreeQuantiles() {}

  /**
   * One result for each fraction, on the first axis.
   *
   * @param moved has the reduced axes first
   * @param reduced their number, at least 1
   */
  static NDArray of(StepScope s, NDArray moved, int reduced, double[] fractions, String method) {
    NDArray columns = moved;
    for (int i = 1; i < reduced; i++) {
      columns = s.npx.reshape(columns, JOIN_TWO);
    }
    NDArray sorted = s.np.sort(columns, o -> o.axis(0));
    NDArray last = s.np.subtract(s.extent(sorted, 0), 1);
    NDArray places = s.np.multiply(s.array(fractions), s.as(last, DType.FLOAT64));
    UnaryOperator<NDArray> rows = at -> s.np.take(sorted, s.as(at, DType.INT64), o -> o.axis(0));
    NDArray result =
        switch (method) {
          case "lower" -> rows.apply(s.np.floor(places));
          case "higher" -> rows.apply(s.np.ceil(places));
          case "nearest" -> rows.apply(s.np.rint(places));
          default -> {
            int ndim = sorted.shape().ndim();
            Shape column = Shape.of(LongStream.range(0, ndim).map(i -> i == 0 ? -1 : 1).toArray());
            yield Quantiles.mixed(
                s,
                rows.apply(s.np.floor(places)),
                rows.apply(s.np.ceil(places)),
                method.equals("midpoint")
                    ? s.constant(0.5, DType.FLOAT64)
                    : s.np.mod(s.np.reshape(places, column), 1));
          }
        };
    NDArray greatest = rows.apply(last);
    return s.np.where(s.np.isnan(greatest), greatest, result);
  }

  /** Such results with the reduced axes back, as extents of 1. */
  static NDArray keeping(StepScope s, NDArray results, List<Integer> reduced) {
    NDArray kept = results;
    for (int axis : reduced.stream().sorted().toList()) {
      kept = s.np.expandDims(kept, axis + 1);
    }
    return kept;
  }
}
