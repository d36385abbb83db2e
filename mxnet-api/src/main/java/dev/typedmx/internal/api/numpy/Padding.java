package dev.typedmx.internal.api.numpy;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.internal.api.steps.Along;
import dev.typedmx.internal.api.steps.Parameters;
import dev.typedmx.internal.api.steps.Promotion;
import dev.typedmx.internal.api.steps.StepScope;
import dev.typedmx.spi.Request;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongFunction;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Adds a border to an array, one axis at a time. */
public final class Padding {
  // Java lists the source of each element that is mirrored or repeated.
  private static final long MAX_COPIED_WIDTH = 1 << 24;

  private Padding() {}

  /**
   * {@return the result of {@code pad}}
   *
   * @param request the call
   */
  public static NDArray pad(Request request) {
    Parameters p = new Parameters(request);
    int ndim = request.inputs().get(0).shape().ndim();
    List<long[]> widths = p.rows("pad_width");
    if ((widths.size() != 1 && widths.size() != ndim)
        || widths.stream()
            .anyMatch(
                pair ->
                    pair.length < 1
                        || pair.length > 2
                        || pair[0] < 0
                        || pair[pair.length - 1] < 0)) {
      throw new IllegalArgumentException(
          "padWidth must be 1 or "
              + ndim
              + " pairs of widths, none negative, but is "
              + request.parameter("pad_width"));
    }
    return StepScope.one(
        request,
        s -> {
          NDArray a = request.inputs().get(0);
          for (int axis = 0; axis < ndim; axis++) {
            long[] pair = widths.get(axis % widths.size());
            a = pad(s, p, new Along(a, axis), pair[0], pair[pair.length - 1]);
          }
          return a;
        });
  }

  private static NDArray pad(StepScope s, Parameters p, Along along, long before, long after) {
    NDArray a = along.array();
    String mode = p.text("mode", "constant");
    if (before + after == 0) {
      return a;
    }
    boolean copies = List.of("edge", "reflect", "symmetric").contains(mode);
    long n = (copies && !s.keepsFree(a) ? a.shape() : StepScope.unnotedShape(a)).get(along.axis());
    if (n == 0 && !mode.equals("constant")) {
      throw new IllegalArgumentException("An empty axis can be padded only with a constant");
    }
    if (Math.max(before, after) > MAX_COPIED_WIDTH && copies) {
      throw new IllegalArgumentException(
          "pad with the mode "
              + mode
              + " needs widths of at most "
              + MAX_COPIED_WIDTH
              + ", but padWidth is "
              + p.text("pad_width", ""));
    }
    if (copies && s.keepsFree(a)) {
      return s.np.take(a, freeSources(s, along, mode, before, after), o -> o.axis(along.axis()));
    }
    LongStream places = LongStream.range(-before, n + after);
    return switch (mode) {
      case "edge" ->
          s.take(a, places.map(i -> Math.max(0, Math.min(i, n - 1))).toArray(), along.axis());
      case "reflect" ->
          s.take(
              a, places.map(i -> mirrored(i, Math.max(1, 2 * n - 2), 0)).toArray(), along.axis());
      case "symmetric" -> s.take(a, places.map(i -> mirrored(i, 2 * n, 1)).toArray(), along.axis());
      case "maximum" ->
          border(s, along, s.np.max(a, o -> o.axis(along.axis()).keepdims(true)), before, after);
      case "minimum" ->
          border(s, along, s.np.min(a, o -> o.axis(along.axis()).keepdims(true)), before, after);
      default -> border(s, along, constant(s, p, a.dtype()), before, after);
    };
  }

  private static NDArray constant(StepScope s, Parameters p, DType dtype) {
    // Each line has one of these names for it.
    double value = Double.parseDouble(p.text("constant_values", p.text("constant_value", "0")));
    // Java has already rounded a long that was passed for it.
    if (!dtype.isFloatingPoint() && !(Math.abs(value) < 0x1p53)) {
      throw new IllegalArgumentException(
          "constantValues must be below 2^53 to pad " + dtype + " exactly, but is " + value);
    }
    return s.constant(value, dtype);
  }

  /** The positions that are copied, as a trace computes them for any extent. */
  private static NDArray freeSources(
      StepScope s, Along along, String mode, long before, long after) {
    NDArray n = s.extent(along.array(), along.axis());
    long[][] widths = {{before, after}};
    NDArray padded = s.np.pad(s.positions(along.array(), along.axis()), widths);
    NDArray places = s.np.subtract(s.positions(padded, 0), before);
    if (mode.equals("edge")) {
      return s.np.maximum(s.np.minimum(places, s.np.subtract(n, 1)), 0);
    }
    long repeatedEdges = mode.equals("symmetric") ? 1 : 0;
    NDArray period = s.np.maximum(s.np.multiply(s.np.add(n, repeatedEdges - 1), 2), 1);
    NDArray within = s.np.mod(places, period);
    return s.np.minimum(within, s.np.subtract(s.np.subtract(period, repeatedEdges), within));
  }

  private static long mirrored(long place, long period, long repeatedEdges) {
    long within = Math.floorMod(place, period);
    return Math.min(within, period - repeatedEdges - within);
  }

  private static NDArray border(StepScope s, Along along, NDArray value, long before, long after) {
    NDArray a = along.array();
    if (s.keepsFree(a)) {
      @Nullable Long[] end = new Long[along.axis() + 1];
      end[along.axis()] = 1L;
      NDArray like = s.nd.slice(s.as(a, Promotion.carrier(a.dtype())), new Long[end.length], end);
      NDArray edge = s.broadcastLike(value, like);
      LongFunction<NDArray> rim =
          width -> s.np.repeat(edge, Math.toIntExact(width), o -> o.axis(along.axis()));
      List<NDArray> parts = new ArrayList<>(List.of(a));
      if (before > 0) {
        parts.add(0, rim.apply(before));
      }
      if (after > 0) {
        parts.add(rim.apply(after));
      }
      return s.np.concatenate(parts, o -> o.axis(along.axis()));
    }
    return s.np.concatenate(
        List.of(
            s.np.broadcastTo(value, Shape.of(along.extentsWith(before))),
            along.array(),
            s.np.broadcastTo(value, Shape.of(along.extentsWith(after)))),
        o -> o.axis(along.axis()));
  }
}
