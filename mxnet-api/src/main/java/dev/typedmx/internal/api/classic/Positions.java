package dev.typedmx.internal.api.classic;

import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.internal.api.steps.StepScope;
import dev.typedmx.spi.Request;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds extremes as int64 positions. The classic operators count in the input's dtype, which may be
 * too narrow.
 */
public final class Positions {
  private Positions() {}

  /**
   * {@return the result of {@code argmax}}
   *
   * @param request the call
   */
  public static NDArray argmax(Request request) {
    return search(request, true, request.parameter("axis"));
  }

  /**
   * {@return the result of {@code argmin}}
   *
   * @param request the call
   */
  public static NDArray argmin(Request request) {
    return search(request, false, request.parameter("axis"));
  }

  /**
   * {@return the result of {@code argmaxChannel}}
   *
   * @param request the call
   */
  public static NDArray argmaxChannel(Request request) {
    return search(request, true, "1");
  }

  private static NDArray search(Request request, boolean greatest, @Nullable String axisText) {

    boolean keepdims = Requests.flag(request, "keepdims");
    return StepScope.one(
        request,
        s -> {
          NDArray data = request.inputs().get(0);
          NDArray a = axisText == null ? s.np.ravel(data) : data;
          int axis = axisText == null ? 0 : Integer.parseInt(axisText);
          NDArray found =
              greatest
                  ? s.np.argmax(a, o -> o.axis(axis).keepdims(keepdims))
                  : s.np.argmin(a, o -> o.axis(axis).keepdims(keepdims));
          if (axisText == null || found.shape().ndim() == 0) {
            // A classic result has at least one axis.
            int ndim = keepdims ? Math.max(1, data.shape().ndim()) : 1;
            found = s.reshape(found, Shape.of(LongStream.generate(() -> 1).limit(ndim).toArray()));
          }
          return found;
        });
  }
}
