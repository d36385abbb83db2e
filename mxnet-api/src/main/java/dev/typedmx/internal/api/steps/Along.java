package dev.typedmx.internal.api.steps;

import dev.typedmx.NDArray;
import dev.typedmx.spi.Call;
import dev.typedmx.spi.Request;
import java.util.List;

/** The first input of a request and its axis. Without an axis, the array is flattened. */
public record Along(NDArray array, int axis) {
  public static Along of(StepScope s, Request request) {
    Parameters p = new Parameters(request);
    NDArray a = request.inputs().get(0);
    if (p.has("axis")) {
      return new Along(a, Axes.of(p.integer("axis"), a.shape()));
    }
    return new Along(a.shape().ndim() == 1 ? a : s.np.ravel(a), 0);
  }

  public long extent() {
    return array.shape().get(axis);
  }

  /** The array's extents, with others in place of the axis. */
  public long[] extentsWith(long... extents) {
    return Axes.replacing(array.shape(), axis, extents);
  }

  /** Runs the request's operator on other inputs, along this axis. */
  public Call call(StepScope s, Request request, NDArray... inputs) {
    Call call = request.call(s, List.of(inputs));
    call.putLong("axis", axis);
    return call;
  }
}
