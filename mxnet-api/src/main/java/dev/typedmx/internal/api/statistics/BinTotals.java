package dev.typedmx.internal.api.statistics;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.internal.api.steps.Along;
import dev.typedmx.internal.api.steps.StepScope;
import dev.typedmx.internal.edge.NDArrays;
import dev.typedmx.internal.edge.Scopes;
import java.util.Arrays;
import java.util.stream.DoubleStream;

/**
 * What falls in each bin. Java finds the bins, since the library either makes edges of its own or
 * walks them all for each element.
 */
record BinTotals(StepScope s, BinEdges edges) {
  // How many elements are on the heap at once.
  private static final long PIECE = 1 << 16;

  /** The int64 counts of a vector's elements. */
  NDArray counts(NDArray data) {
    if (Scopes.isTracing(s)) {
      return tracedCounts(data);
    }
    long[] counts = new long[edges.count() + 1];
    long size = data.shape().size();
    for (long from = 0; from < size; from += PIECE) {
      for (double value : piece(data, from, Math.min(from + PIECE, size))) {
        counts[edges.binOf(value)]++;
      }
    }
    return s.array(Arrays.copyOf(counts, edges.count()));
  }

  /** The sums of their weights, in float64 or int64. */
  NDArray sums(NDArray data, NDArray weights) {
    boolean real = weights.dtype().isFloatingPoint();
    NDArray wide = s.np.ravel(s.as(weights, real ? DType.FLOAT64 : DType.INT64));
    long[] bins = DoubleStream.of(data.toDoubleArray()).mapToLong(edges::binOf).toArray();
    if (!real) {
      return fromRunningSums(bins, wide);
    }
    double[] each = wide.toDoubleArray();
    double[] sums = new double[edges.count() + 1];
    for (int i = 0; i < bins.length; i++) {
      sums[(int) bins[i]] += each[i];
    }
    NDArray values = s.array(Arrays.copyOf(sums, edges.count()));
    return NDArrays.needsGradient(wide) ? s.restated(values, fromRunningSums(bins, wide)) : values;
  }

  /** It is exact for integers. For reals it has the right slope, but loses digits. */
  private NDArray fromRunningSums(long[] bins, NDArray weights) {
    long[] starts = new long[edges.count() + 2];
    for (long bin : bins) {
      starts[(int) bin + 1]++;
    }
    Arrays.parallelPrefix(starts, Long::sum);
    long[] bounds = Arrays.copyOf(starts, edges.count() + 1);
    long[] order = new long[bins.length];
    for (int i = 0; i < bins.length; i++) {
      order[(int) starts[(int) bins[i]]++] = i;
    }
    NDArray running = s.np.cumsum(s.np.pad(s.take(weights, order, 0), new long[] {1, 0}));
    return s.np.diff(s.take(running, bounds, 0));
  }

  private double[] piece(NDArray data, long from, long to) {
    if (to - from == data.shape().size()) {
      return data.toDoubleArray();
    }
    try (NDArray piece = new Along(data, 0).slice(s, from, to)) {
      return piece.toDoubleArray();
    }
  }

  private NDArray tracedCounts(NDArray data) {
    int count = edges.count();
    // The library looks for an edge above each element, past the end if need be, so one is added.
    double[] padded = Arrays.copyOf(edges.toArray(), count + 2);
    padded[count] = Math.nextUp(padded[count]);
    padded[count + 1] = Double.POSITIVE_INFINITY;
    NDArray finite = s.np.minimum(s.as(data, DType.FLOAT64), Double.MAX_VALUE);
    return s.nd.sliceAxis(s.nd.histogram(finite, s.array(padded)).hist(), 0, 0, count);
  }
}
