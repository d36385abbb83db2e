package dev.typedmx.internal.api.layers;

import dev.typedmx.NDArray;
import dev.typedmx.internal.api.steps.Parameters;
import dev.typedmx.internal.api.steps.StepScope;
import dev.typedmx.spi.Request;
import java.util.ArrayList;
import java.util.List;

/** Batch normalization with ReLU, as two calls. */
public final class RectifiedBatchNorm {
  private RectifiedBatchNorm() {}

  /**
   * {@return the call's results}
   *
   * @param request the call
   */
  public static List<NDArray> apart(Request request) {
    Parameters p = new Parameters(request);
    List<NDArray> in = request.inputs();
    return StepScope.all(
        request,
        s -> {
          // Bare, since the repaired method would move the statistics a second time.
          List<NDArray> results =
              new ArrayList<>(
                  s.bare.batchNormBare(
                      in.get(0),
                      in.get(1),
                      in.get(2),
                      in.get(3),
                      in.get(4),
                      o ->
                          o.eps(p.real("eps", 0.001f))
                              .momentum(p.real("momentum", 0.9))
                              .fixGamma(p.flag("fix_gamma", true))
                              .useGlobalStats(p.flag("use_global_stats", false))
                              .axis(Math.toIntExact(p.integer("axis", 1)))));
          results.set(0, s.nd.relu(results.get(0)));
          return p.flag("output_mean_var", false) ? results : results.subList(0, 1);
        });
  }
}
