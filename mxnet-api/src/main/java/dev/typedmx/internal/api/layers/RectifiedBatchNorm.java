package dev.typedmx.internal.api.layers;

import dev.typedmx.NDArray;
import dev.typedmx.internal.api.steps.StepScope;
import dev.typedmx.spi.Request;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Batch normalization with ReLU, as two calls. */
public final class RectifiedBatchNorm {
  private static final List<String> KEYS =
      List.of("eps", "momentum", "fix_gamma", "use_global_stats", "output_mean_var", "axis");

  private RectifiedBatchNorm() {}

  /**
   * {@return the call's results}
   *
   * @param request the call
   */
  public static List<NDArray> apart(Request request) {
    Map<String, String> parameters = new HashMap<>();
    for (String key : KEYS) {
      String value = request.parameter(key);
      if (value != null) {
        parameters.put(key, value);
      }
    }
    return StepScope.all(
        request,
        s -> {
          // By name, since the typed method would move the statistics a second time.
          List<NDArray> results =
              new ArrayList<>(s.invoke("BatchNorm", request.inputs(), parameters));
          results.set(0, s.nd.relu(results.get(0)));
          return results;
        });
  }
}
