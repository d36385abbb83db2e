package dev.typedmx.internal.api.layers;

import dev.typedmx.NDArray;
import dev.typedmx.internal.api.steps.StepScope;
import dev.typedmx.spi.Request;
import java.util.ArrayList;
import java.util.List;

/** Recorded layers whose gradients oneDNN would leave in a layout of its own. */
public final class PlainGradients {
  private PlainGradients() {}

  /**
   * {@return the call's result} Its data first passes through a step whose gradient has no oneDNN
   * kernel, so that the library puts the layer's gradient in row-major order.
   *
   * @param request the call
   */
  public static List<NDArray> ofData(Request request) {
    return StepScope.all(
        request,
        s -> {
          List<NDArray> inputs = new ArrayList<>(request.inputs());
          inputs.set(0, s.nd.multiply(inputs.get(0), 1.0));
          return request.call(s, inputs).all();
        });
  }
}
