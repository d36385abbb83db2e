package dev.typedmx.internal.api.layers;

import dev.typedmx.NDArray;
import dev.typedmx.internal.api.steps.StepScope;
import dev.typedmx.spi.Call;
import dev.typedmx.spi.Request;
import java.util.ArrayList;
import java.util.List;

/** Convolutions and deconvolutions with the channels last, by way of channels that come first. */
public final class ChannelsLast {
  private ChannelsLast() {}

  /**
   * {@return the call's result}
   *
   * @param request the call
   */
  public static List<NDArray> run(Request request) {
    return StepScope.all(
        request,
        s -> {
          List<NDArray> inputs = new ArrayList<>(request.inputs());
          inputs.set(0, s.np.moveaxis(inputs.get(0), -1, 1));
          inputs.set(1, s.np.moveaxis(inputs.get(1), -1, 1));
          Call call = request.call(s, inputs);
          call.putText("layout", "None");
          return List.of(s.np.moveaxis(call.one(), 1, -1));
        });
  }
}
