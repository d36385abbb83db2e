package dev.typedmx.internal.api.layers;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.internal.api.steps.Parameters;
import dev.typedmx.internal.api.steps.StepScope;
import dev.typedmx.spi.Request;
import java.util.List;

/** Aligns regions of which some are padding, which a negative image marks. */
public final class PaddedRegions {
  private PaddedRegions() {}

  /**
   * {@return the result, with zeros for the padding} The kernel is given one pixel in its place.
   *
   * @param request the call
   */
  public static List<NDArray> align(Request request) {
    NDArray regions = request.inputs().get(1);
    double scale = new Parameters(request).real("spatial_scale", 1);
    double side = scale == 0 ? 1 : 1 / scale;
    return StepScope.all(
        request,
        s -> {
          NDArray images = s.nd.reshape(s.nd.sliceAxis(regions, 1, 0, 1L), Shape.of(-1));
          NDArray real = s.as(s.nd.greater(images, -1), DType.INT32);
          NDArray pixel = s.as(s.array(new double[] {0, 0, 0, side, side}), regions.dtype());
          NDArray filled = s.nd.where(real, regions, s.np.add(s.nd.zerosLike(regions), pixel));
          NDArray pooled = request.call(s, List.of(request.inputs().get(0), filled)).one();
          return List.of(s.nd.where(real, pooled, s.nd.zerosLike(pooled)));
        });
  }
}
