package dev.typedmx.internal.api.classic;

import dev.typedmx.NDArray;
import dev.typedmx.internal.api.steps.StepScope;
import dev.typedmx.spi.Call;
import dev.typedmx.spi.Request;
import java.util.List;

/** Weights for the products in 8 bits, which MXNet 1.9 does not have. */
public final class IntegerWeights {
  private IntegerWeights() {}

  /**
   * {@return the result of {@code intgemmPrepareWeight}}
   *
   * @param request the call
   */
  public static NDArray prepareWeight(Request request) {
    NDArray weight = request.inputs().get(0);
    if (request.inputs().size() > 1 || !weight.dtype().isFloatingPoint()) {
      return Requests.resume(request).one();
    }
    return StepScope.compute(
        request.scope(),
        s -> {
          // The library divides by it, so a weight of zeros needs a floor.
          NDArray maxabs = s.nd.maximum(s.npx.intgemmMaxabsolute(weight), 1e-36);
          Call call = Requests.resume(request, List.of(weight, maxabs));
          call.putBoolean("already_quantized", false);
          return call.one();
        });
  }
}
