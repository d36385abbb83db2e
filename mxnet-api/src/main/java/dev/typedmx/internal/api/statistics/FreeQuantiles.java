package dev.typedmx.internal.api.statistics;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.internal.api.steps.StepScope;
import java.util.List;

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
    NDArray n = s.extent(sorted, 0);
    NDArray result = Quantiles.read(s, sorted, s.as(n, DType.FLOAT64), s.array(fractions), method);
    NDArray greatest = s.np.take(sorted, s.np.subtract(n, 1), o -> o.axis(0));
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
