package dev.typedmx.internal.api.numpy;

import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.internal.api.Extents;
import dev.typedmx.spi.Call;
import dev.typedmx.spi.Request;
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
          while (a.shape().ndim() < reps.length) {
            a = s.np.expandDims(a, 0);
          }
          for (int i = 0; i < reps.length; i++) {
            if (reps[i] != 1) {
              a = along(s, request, a, a.shape().ndim() - reps.length + i, reps[i]);
            }
          }
          return List.of(a);
        });
  }

  private static NDArray along(StepScope s, Request request, NDArray a, int axis, long count) {
    Shape shape = a.shape();
    long before = Extents.between(shape, 0, axis).size();
    long from = Extents.between(shape, axis, shape.ndim()).size();
    Call call = request.call(s, List.of(s.np.reshape(a, Shape.of(before, from))));
    call.putLongs("reps", new long[] {1, count});
    return s.np.reshape(call.one(), Shape.of(Axes.replacing(shape, axis, count * shape.get(axis))));
  }
}
