package dev.typedmx.internal.api.layers;

import dev.typedmx.NDArray;
import dev.typedmx.internal.api.steps.Parameters;
import dev.typedmx.internal.api.steps.StepScope;
import dev.typedmx.spi.Call;
import dev.typedmx.spi.Request;
import java.util.List;
import java.util.function.Consumer;

/**
 * Pooling that oneDNN gets wrong. It leaves data whose channels come last to the library's kernels.
 */
public final class Poolings {
  private static final List<String> CHANNELS_LAST = List.of("NWC", "NHWC", "NDHWC");

  private Poolings() {}

  /**
   * {@return the call's result}
   *
   * @param request the call
   */
  public static List<NDArray> withChannelsLast(Request request) {
    return pool(request, call -> {});
  }

  /**
   * {@return the result of pooling along one axis by the convention {@code same}}
   *
   * @param request the call
   */
  public static List<NDArray> same(Request request) {
    return pool(request, call -> call.putLongs("pad", new long[3]));
  }

  private static List<NDArray> pool(Request request, Consumer<Call> changes) {
    NDArray data = request.inputs().get(0);
    boolean last = CHANNELS_LAST.contains(new Parameters(request).text("layout", ""));
    return StepScope.all(
        request,
        s -> {
          Call call = request.call(s, List.of(last ? data : s.np.moveaxis(data, 1, -1)));
          call.putText("layout", CHANNELS_LAST.get(data.shape().ndim() - 3));
          changes.accept(call);
          return List.of(last ? call.one() : s.np.moveaxis(call.one(), -1, 1));
        });
  }
}
