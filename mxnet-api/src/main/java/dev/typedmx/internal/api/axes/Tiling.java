package dev.typedmx.internal.api.axes;

import dev.typedmx.NDArray;
import dev.typedmx.internal.api.steps.Parameters;
import dev.typedmx.internal.api.steps.StepScope;
import dev.typedmx.spi.Call;
import dev.typedmx.spi.Request;
import java.util.Arrays;
import java.util.List;

/** Tiling along many axes. */
public final class Tiling {
  private Tiling() {}

  /**
   * {@return the result of {@code tile}, made along one axis at a time}
   *
   * @param request the call
   */
  public static List<NDArray> byAxis(Request request) {
    long[] reps = new Parameters(request).integers("reps");
    return StepScope.all(
        request,
        s -> {
          NDArray a = request.inputs().get(0);
          for (int axis = 0; axis < reps.length; axis++) {
            if (reps[axis] != 1) {
              long[] along = new long[reps.length];
              Arrays.fill(along, 1);
              along[axis] = reps[axis];
              Call call = request.call(s, List.of(a));
              call.putLongs("reps", along);
              a = call.one();
            }
          }
          return List.of(a);
        });
  }
}
