package dev.typedmx.internal.api.padding;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.ops.Np;
import dev.typedmx.api.ops.NpPadOptions.Mode;
import dev.typedmx.internal.api.steps.Along;
import dev.typedmx.internal.api.steps.StepScope;
import java.util.stream.LongStream;

/** A border that repeats or mirrors an array's own elements, as often as its width needs. */
record CopiedBorder(StepScope s, Along along, Mode mode, long before, long after) {
  // Java lists the source of each element.
  private static final long MAX_WIDTH = 1 << 24;

  CopiedBorder {
    if (Math.max(before, after) > MAX_WIDTH) {
      throw new IllegalArgumentException(
          "pad with the mode %s needs widths of at most %s, but padWidth has %s"
              .formatted(mode, MAX_WIDTH, Math.max(before, after)));
    }
  }

  /** The array with its border. */
  NDArray even() {
    if (s.keepsFree(along.array())) {
      return taken(sources(places()));
    }
    long n = along.extent();
    long[] sources = LongStream.range(-before, n + after).map(i -> source(i, n)).toArray();
    return s.take(along.array(), sources, along.axis());
  }

  /**
   * The same, with each mirror image turned upside down about its edge. So each period lies higher
   * than the one before, by twice the rise from the first element to the last.
   */
  NDArray odd() {
    Np np = s.np;
    DType dtype = along.array().dtype();
    DType working = dtype.isFloatingPoint() ? DType.FLOAT64 : DType.INT64;
    NDArray places = places();
    NDArray period = period();
    NDArray within = np.mod(places, period);
    NDArray periods = np.divide(s.as(np.subtract(places, within), DType.FLOAT64), period);
    NDArray mirrored = lined(np.greaterEqual(within, extent()));
    NDArray copies = s.as(taken(sources(places)), working);
    NDArray firsts = lined(s.as(np.multiply(periods, -2.0), working));
    NDArray lasts = np.subtract(np.multiply(s.as(mirrored, working), 2), firsts);
    NDArray signed = np.where(mirrored, np.negative(copies), copies);
    NDArray shifted =
        plus(plus(signed, firsts, along.slice(s, null, 1L)), lasts, along.slice(s, -1L, null));
    // One element has no rise, even if it is infinite.
    return s.as(np.where(np.equal(extent(), 1), copies, shifted), dtype);
  }

  /** An infinite edge must not reach the places that have no multiple of it. */
  private NDArray plus(NDArray sum, NDArray multiples, NDArray edge) {
    NDArray more = s.np.add(sum, s.np.multiply(multiples, s.as(edge, sum.dtype())));
    return s.np.where(s.np.equal(multiples, 0), sum, more);
  }

  private long source(long place, long n) {
    if (mode == Mode.EDGE) {
      return Math.max(0, Math.min(place, n - 1));
    }
    if (mode == Mode.WRAP) {
      return Math.floorMod(place, n);
    }
    long period = Math.max(1, 2 * (n + repeatedEdges() - 1));
    long within = Math.floorMod(place, period);
    return Math.min(within, period - repeatedEdges() - within);
  }

  /** The same, as a trace computes it for any extent. */
  private NDArray sources(NDArray places) {
    Np np = s.np;
    if (mode == Mode.EDGE) {
      return np.maximum(np.minimum(places, np.subtract(extent(), 1)), 0);
    }
    if (mode == Mode.WRAP) {
      return np.mod(places, extent());
    }
    NDArray period = period();
    NDArray within = np.mod(places, period);
    return np.minimum(within, np.subtract(np.subtract(period, repeatedEdges()), within));
  }

  /** Where each element of the result lies, counted from the array's first. */
  private NDArray places() {
    NDArray own = s.positions(along.array(), along.axis());
    return s.np.subtract(s.positions(s.np.pad(own, new long[] {before, after}), 0), before);
  }

  private NDArray period() {
    return s.np.maximum(s.np.multiply(s.np.add(extent(), repeatedEdges() - 1), 2), 1);
  }

  private NDArray extent() {
    return s.extent(along.array(), along.axis());
  }

  private long repeatedEdges() {
    return mode == Mode.SYMMETRIC ? 1 : 0;
  }

  private NDArray taken(NDArray sources) {
    return s.np.take(along.array(), sources, o -> o.axis(along.axis()));
  }

  /** A vector, to be broadcast along the axis. */
  private NDArray lined(NDArray vector) {
    LongStream axes = LongStream.range(0, along.array().shape().ndim());
    return s.np.reshape(vector, Shape.of(axes.map(i -> i == along.axis() ? -1 : 1).toArray()));
  }
}
