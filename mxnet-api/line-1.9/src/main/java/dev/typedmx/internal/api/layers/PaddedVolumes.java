package dev.typedmx.internal.api.layers;

import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.internal.api.steps.Parameters;
import dev.typedmx.internal.api.steps.StepScope;
import dev.typedmx.spi.Call;
import dev.typedmx.spi.Request;
import java.util.ArrayList;
import java.util.List;

/** Convolutions of three axes, whose depth is padded before the kernel sees it. */
public final class PaddedVolumes {
  private static final int DEPTH = 2;

  private PaddedVolumes() {}

  /**
   * {@return the call's result}
   *
   * @param request the call
   */
  public static List<NDArray> convolve(Request request) {
    long[] pad = new Parameters(request).integers("pad");
    List<NDArray> inputs = new ArrayList<>(request.inputs());
    NDArray data = inputs.get(0);
    long[] extents = data.shape().toArray();
    extents[DEPTH] = pad[0];
    pad[0] = 0;
    return StepScope.all(
        request,
        s -> {
          NDArray zeros = s.zeros(Shape.of(extents), data.dtype());
          inputs.set(0, s.np.concatenate(List.of(zeros, data, zeros), o -> o.axis(DEPTH)));
          Call call = request.call(s, inputs);
          call.putLongs("pad", pad);
          return call.all();
        });
  }
}
