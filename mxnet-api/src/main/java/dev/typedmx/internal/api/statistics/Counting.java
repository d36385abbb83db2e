package dev.typedmx.internal.api.statistics;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.internal.api.steps.Axes;
import dev.typedmx.internal.api.steps.StepScope;
import dev.typedmx.spi.Request;

/** Counts of the elements that fall in bins. */
public final class Counting {
  private Counting() {}

  /**
   * {@return the result of {@code bincount}}
   *
   * @param request the call
   */
  public static NDArray bincount(Request request) {
    NDArray x = Axes.integers("x", request.inputs().get(0));
    if (x.shape().ndim() != 1) {
      throw new IllegalArgumentException("x must have one axis, but has shape " + x.shape());
    }
    return StepScope.one(
        request,
        s -> {
          NDArray bins = s.as(x, DType.INT64);
          return request.inputs().size() == 1
              ? s.run(request, bins)
              : s.run(request, bins, s.real(request.inputs().get(1)));
        });
  }
}
