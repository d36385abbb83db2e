package dev.typedmx.internal.api.padding;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.api.ops.NpPadOptions.Mode;
import dev.typedmx.internal.api.padding.Sides.Side;
import dev.typedmx.internal.api.steps.Along;
import dev.typedmx.internal.api.steps.ExactNumbers;
import dev.typedmx.internal.api.steps.StepScope;

/** One side of a border whose values are given or computed. */
record FilledBorder(StepScope s, Along along, Side side, long width) {
  NDArray constant(Number value) {
    if (value instanceof Double && !dtype().isFloatingPoint()) {
      ExactNumbers.checkBelow(53, "constantValues", value.doubleValue(), dtype());
    }
    return along.slab(s, s.constant(value, dtype()), width);
  }

  NDArray ramp(double end) {
    if (!dtype().isFloatingPoint()) {
      ExactNumbers.checkBelow(53, "endValues", end, dtype());
    }
    int axis = along.axis();
    NDArray rim = side == Side.BEFORE ? along.slice(s, null, 1L) : along.slice(s, -1L, null);
    NDArray edge = s.np.squeeze(s.as(rim, DType.FLOAT64), o -> o.axis(axis));
    // Unlike integers, bools are not rounded down.
    DType working = dtype() == DType.BOOL ? DType.FLOAT64 : dtype();
    NDArray inward =
        s.np.linspace(end, edge, width, o -> o.endpoint(false).axis(axis).dtype(working));
    return s.as(side == Side.BEFORE ? inward : s.np.flip(inward, o -> o.axis(axis)), dtype());
  }

  NDArray statistic(Mode mode, long length) {
    boolean averages = mode == Mode.MEAN || mode == Mode.MEDIAN;
    if (length == 0) {
      if (averages && dtype().isFloatingPoint()) {
        return constant(Double.NaN);
      }
      throw new IllegalArgumentException(
          "statLength must be positive for the mode %s and %s, but is 0"
              .formatted(mode, dtype().numpyName()));
    }
    int axis = along.axis();
    NDArray part = outermost(length);
    boolean widens = averages && !dtype().isFloatingPoint();
    NDArray wide = widens ? s.as(part, DType.FLOAT64) : part;
    NDArray value =
        switch (mode) {
          case MAXIMUM -> s.np.max(wide, o -> o.axis(axis).keepdims(true));
          case MINIMUM -> s.np.min(wide, o -> o.axis(axis).keepdims(true));
          case MEAN -> s.np.mean(wide, o -> o.axis(axis).keepdims(true));
          default -> s.np.median(wide, o -> o.axis(axis).keepdims(true));
        };
    NDArray rounded = widens && dtype() != DType.BOOL ? s.np.rint(value) : value;
    return along.slab(s, s.as(rounded, dtype()), width);
  }

  /** At most so many elements from this side. */
  private NDArray outermost(long count) {
    if (count >= Integer.MAX_VALUE) {
      return along.array();
    }
    // A slice may end past the array, but oneDNN fails if it starts before it.
    NDArray inward =
        side == Side.BEFORE ? along.array() : s.np.flip(along.array(), o -> o.axis(along.axis()));
    return new Along(inward, along.axis()).slice(s, null, count);
  }

  private DType dtype() {
    return along.array().dtype();
  }
}
