package dev.typedmx.internal.api.layers;

import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.internal.api.steps.Parameters;
import dev.typedmx.internal.api.steps.StepScope;
import dev.typedmx.spi.Request;
import java.util.ArrayList;
import java.util.List;

/** Group normalization in MXNet 1.9.1. */
public final class GroupNorms {
  private GroupNorms() {}

  /**
   * {@return the call's results, with each channel scaled and shifted in steps of their own}
   *
   * @param request the call
   */
  public static List<NDArray> byChannel(Request request) {
    List<NDArray> inputs = request.inputs();
    Shape shape = inputs.get(0).shape();
    long groups = new Parameters(request).integer("num_groups", 1);
    long each = shape.size() / shape.get(0);
    Shape byGroup = Shape.of(shape.get(0), groups, each / groups);
    Shape byChannel = Shape.of(shape.get(0), shape.get(1), each / shape.get(1));
    Shape column = Shape.of(shape.get(1), 1);
    return StepScope.all(
        request,
        s -> {
          NDArray data = s.np.reshape(inputs.get(0), byGroup);
          NDArray ones = s.full(Shape.of(groups), 1.0, data.dtype());
          List<NDArray> results =
              new ArrayList<>(request.call(s, List.of(data, ones, s.np.zerosLike(ones))).all());
          NDArray normal = s.np.reshape(results.get(0), byChannel);
          NDArray scaled = s.np.multiply(normal, s.np.reshape(inputs.get(1), column));
          NDArray shifted = s.np.add(scaled, s.np.reshape(inputs.get(2), column));
          results.set(0, s.np.reshape(shifted, shape));
          return results;
        });
  }
}
