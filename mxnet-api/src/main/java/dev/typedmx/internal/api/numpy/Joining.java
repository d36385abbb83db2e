package dev.typedmx.internal.api.numpy;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.internal.api.steps.StepScope;
import dev.typedmx.spi.Request;
import java.util.ArrayList;
import java.util.List;

/** Joins that the library's operators cannot be left to make. */
public final class Joining {
  private Joining() {}

  /** The call's results, by the kernel for a dtype that oneDNN lacks. */
  public static List<NDArray> inFloat64(Request request) {
    DType dtype = request.inputs().get(0).dtype();
    if (request.inputs().stream().anyMatch(a -> a.dtype() != dtype)) {
      // The library refuses a mixture, as it does on fewer axes.
      return request.call(request.scope(), request.inputs()).all();
    }
    return StepScope.all(
        request, s -> s.as(request.call(s, s.as(request.inputs(), DType.FLOAT64)).all(), dtype));
  }

  public static List<NDArray> vertically(Request request) {
    return along(request, 0, 0, 0);
  }

  public static List<NDArray> horizontally(Request request) {
    return along(request, axes(request.inputs().get(0)) > 1 ? 1 : 0, 0);
  }

  public static List<NDArray> inDepth(Request request) {
    return along(request, 2, 0, 0, 2);
  }

  public static List<NDArray> asColumns(Request request) {
    return along(request, 1, 0, 1);
  }

  /** Joins the inputs once they have enough axes. One of n axes gains its next at growth[n]. */
  private static List<NDArray> along(Request request, int axis, int... growth) {
    return StepScope.all(
        request,
        s -> {
          List<NDArray> grown = new ArrayList<>();
          for (NDArray input : request.inputs()) {
            NDArray a = input;
            for (int n = axes(input); n < growth.length; n++) {
              a = s.np.expandDims(a, growth[n]);
            }
            grown.add(a);
          }
          return List.of(s.np.concatenate(grown, o -> o.axis(axis)));
        });
  }

  private static int axes(NDArray a) {
    return StepScope.unnotedShape(a).ndim();
  }

  /**
   * {@return the elements of all the inputs, on one axis}
   *
   * @param request the call
   */
  public static List<NDArray> flattened(Request request) {
    return StepScope.all(
        request,
        s -> List.of(s.np.concatenate(request.inputs().stream().map(s.np::ravel).toList())));
  }
}
