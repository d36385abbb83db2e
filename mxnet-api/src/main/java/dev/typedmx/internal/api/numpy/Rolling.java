package dev.typedmx.internal.api.numpy;

import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.internal.api.steps.Axes;
import dev.typedmx.internal.api.steps.Parameters;
import dev.typedmx.internal.api.steps.Promotion;
import dev.typedmx.internal.api.steps.StepScope;
import dev.typedmx.spi.Call;
import dev.typedmx.spi.Request;
import java.util.List;
import java.util.stream.LongStream;

/** Rolls an array. The library takes each axis once, so the shifts along one are added up first. */
public final class Rolling {
  private Rolling() {}

  /**
   * {@return the result of {@code roll}}
   *
   * @param request the call
   */
  public static NDArray roll(Request request) {
    Parameters p = new Parameters(request);
    NDArray a = request.inputs().get(0);
    long[] shifts = p.integers("shift");
    return StepScope.one(
        request,
        s -> {
          Call call = request.call(s, List.of(s.as(a, Promotion.carrier(a.dtype()))));
          if (p.has("axis")) {
            call.putLongs("shift", byAxis(shifts, p.integers("axis"), a.shape()));
            call.putLongs("axis", LongStream.range(0, a.shape().ndim()).toArray());
          } else {
            call.putLong("shift", LongStream.of(shifts).sum());
          }
          return s.as(call.one(), a.dtype());
        });
  }

  private static long[] byAxis(long[] shifts, long[] axes, Shape shape) {
    if (shifts.length != axes.length && shifts.length != 1 && axes.length != 1) {
      throw new IllegalArgumentException(
          "There are " + shifts.length + " shifts for " + axes.length + " axes");
    }
    long[] totals = new long[shape.ndim()];
    for (int i = 0; i < (shifts.length == 1 ? axes.length : shifts.length); i++) {
      totals[Axes.of(axes[i % axes.length], shape)] += shifts[i % shifts.length];
    }
    return totals;
  }
}
