package dev.typedmx.internal.api.layers;

import dev.typedmx.NDArray;
import dev.typedmx.internal.Bridge;
import dev.typedmx.internal.Trace;
import dev.typedmx.internal.api.numpy.Parameters;
import dev.typedmx.internal.api.numpy.StepScope;
import dev.typedmx.spi.Call;
import dev.typedmx.spi.Request;
import java.util.List;

/**
 * Softmax and its logarithm, with NaN in all of a row that has one. oneDNN's kernels, which are far
 * quicker, get only finite data. A trace keeps the call as it is, for a model has its own check.
 */
public final class Softmaxes {
  // Up to here, the library's own kernels are quicker than a wait.
  private static final long SMALL = 4096;

  private Softmaxes() {}

  /**
   * {@return the softmax}
   *
   * @param request the call
   */
  public static List<NDArray> softmax(Request request) {
    if (suitsOneDnn(request)) {
      return request.call(request.scope(), request.inputs()).all();
    }
    Parameters p = new Parameters(request);
    return StepScope.all(
        request,
        s ->
            List.of(
                s.nd.softmin(
                    s.nd.negative(request.inputs().get(0)),
                    o -> {
                      o.axis((int) p.integer("axis", -1));
                      if (p.has("temperature")) {
                        o.temperature(p.number("temperature").doubleValue());
                      }
                    })));
  }

  /**
   * {@return the logarithm of the softmax}
   *
   * @param request the call, which has no temperature
   */
  public static List<NDArray> logSoftmax(Request request) {
    Call call = request.call(request.scope(), request.inputs());
    if (!suitsOneDnn(request)) {
      // oneDNN takes no call that has one.
      call.putText("temperature", "1");
    }
    return call.all();
  }

  private static boolean suitsOneDnn(Request request) {
    NDArray data = request.inputs().get(0);
    if (Trace.isOpenIn(request.scope())) {
      return true;
    }
    return data.shape().size() > SMALL
        && (Bridge.get().owner(request.scope()).isTrusting()
            || StepScope.compute(request.scope(), s -> s.paused().nd.allFinite(data).item() != 0));
  }
}
