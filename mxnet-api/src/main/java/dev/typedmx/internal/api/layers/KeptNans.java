package dev.typedmx.internal.api.layers;

import dev.typedmx.NDArray;
import dev.typedmx.api.ops.Nd;
import dev.typedmx.internal.api.steps.Parameters;
import dev.typedmx.internal.api.steps.StepScope;
import dev.typedmx.internal.api.steps.ValueChecks;
import dev.typedmx.spi.Call;
import dev.typedmx.spi.Request;
import java.util.List;

/**
 * The layers whose quick kernels turn a NaN into numbers. Those kernels get only finite data, or
 * that of a trusting scope. A model has checks of its own.
 */
public final class KeptNans {
  // Up to here, the library's own softmax is quicker than a wait.
  private static final long SMALL = 4096;

  private KeptNans() {}

  /**
   * {@return the ReLU}
   *
   * @param request the call
   */
  public static List<NDArray> relu(Request request) {
    if (PlainGradients.areStacked(request) && isFinite(request)) {
      return asItIs(request).all();
    }
    return List.of(Nd.on(request.scope()).relu(request.inputs().get(0)));
  }

  /**
   * {@return the softmax}
   *
   * @param request the call
   */
  @SuppressWarnings("deprecation") // The old operator has no oneDNN kernel.
  public static List<NDArray> softmax(Request request) {
    if (isLarge(request) && isFinite(request)) {
      return asItIs(request).all();
    }
    Parameters p = new Parameters(request);
    NDArray data = request.inputs().get(0);
    long axis = p.integer("axis", -1);
    if (!request.scope().isRecording()
        && !p.has("temperature")
        && !isLarge(request)
        && data.shape().size() > 0
        && data.shape().ndim() > 0
        && (axis == -1 || axis == data.shape().ndim() - 1)) {
      return List.of(Nd.on(request.scope()).softmaxActivation(data));
    }
    return StepScope.all(
        request,
        s ->
            List.of(
                s.nd.softmin(
                    s.nd.negative(data),
                    o -> {
                      o.axis((int) axis);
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
    Call call = asItIs(request);
    if (!isLarge(request) || !isFinite(request)) {
      // oneDNN takes no call that has one.
      call.putText("temperature", "1");
    }
    return call.all();
  }

  /**
   * {@return the greatest value in each window}
   *
   * @param request the call
   */
  public static List<NDArray> maxPooling(Request request) {
    if (isFinite(request)) {
      return asItIs(request).all();
    }
    NDArray data = request.inputs().get(0);
    return StepScope.all(
        request,
        s -> {
          StepScope paused = s.paused();
          NDArray hasNan = inWindows(paused, request, paused.np.isnan(data));
          NDArray aboveLeast = paused.np.logicalNot(paused.np.isneginf(data));
          NDArray greatest =
              s.np.where(
                  inWindows(paused, request, aboveLeast),
                  s.run(request, data),
                  s.constant(Double.NEGATIVE_INFINITY, data.dtype()));
          return List.of(s.np.where(hasNan, s.constant(Double.NaN, data.dtype()), greatest));
        });
  }

  /** Whether each window has an element that is marked. */
  private static NDArray inWindows(StepScope s, Request request, NDArray marks) {
    return s.np.greater(s.run(request, s.as(marks, request.inputs().get(0).dtype())), 0);
  }

  private static Call asItIs(Request request) {
    return request.call(request.scope(), request.inputs());
  }

  private static boolean isLarge(Request request) {
    return request.inputs().get(0).shape().size() > SMALL;
  }

  private static boolean isFinite(Request request) {
    return ValueChecks.areSkippedIn(request.scope())
        || StepScope.compute(
            request.scope(), s -> s.paused().nd.allFinite(request.inputs().get(0)).item() != 0);
  }
}
