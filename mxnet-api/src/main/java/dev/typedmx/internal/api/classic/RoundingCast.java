package dev.typedmx.internal.api.classic;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.internal.api.steps.Promotion;
import dev.typedmx.internal.api.steps.StepScope;
import dev.typedmx.spi.Request;
import java.util.List;

/** A cast to integers as oneDNN makes it: to the nearest that the dtype has. */
public final class RoundingCast {
  private RoundingCast() {}

  /**
   * {@return the result of {@code ampCast}}
   *
   * @param request the call
   */
  public static List<NDArray> run(Request request) {
    DType dtype = Requests.dtype(request);
    return StepScope.all(
        request,
        s -> {
          NDArray rounded = s.np.around(s.as(request.inputs().get(0), DType.FLOAT64));
          return List.of(
              s.as(s.np.clip(rounded, Promotion.least(dtype), Promotion.greatest(dtype)), dtype));
        });
  }
}
