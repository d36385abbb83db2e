package dev.typedmx.internal.api.layers;

import dev.typedmx.NDArray;
import dev.typedmx.internal.api.steps.StepScope;
import dev.typedmx.internal.edge.NDArrays;
import dev.typedmx.spi.Request;
import dev.typedmx.spi.Trait;
import java.util.ArrayList;
import java.util.List;

/** Recorded layers whose gradients oneDNN would leave in a layout of its own. */
public final class PlainGradients {
  private PlainGradients() {}

  /** Whether a call's data and its gradient pass only between layers that take any layout. */
  static boolean areStacked(Request request) {
    return request.operator().has(Trait.STACKED) && NDArrays.isFeatureMaps(request.inputs().get(0));
  }

  /**
   * {@return the call's result} Its data first passes through a step whose gradient has no oneDNN
   * kernel, so that the library puts the layer's gradient in row-major order.
   *
   * @param request the call
   */
  public static List<NDArray> ofData(Request request) {
    if (areStacked(request)) {
      return request.call(request.scope(), request.inputs()).all();
    }
    return StepScope.all(
        request,
        s -> {
          List<NDArray> inputs = new ArrayList<>(request.inputs());
          inputs.set(0, s.nd.multiply(inputs.get(0), 1.0));
          return request.call(s, inputs).all();
        });
  }
}
