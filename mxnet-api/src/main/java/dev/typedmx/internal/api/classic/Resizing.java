package dev.typedmx.internal.api.classic;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.spi.Request;

/** Keeps from OpenCV the dtypes that the library would hand over as some other dtype. */
public final class Resizing {
  private Resizing() {}

  /**
   * {@return the result of {@code resize}}
   *
   * @param request the call
   */
  public static NDArray resize(Request request) {
    if (Requests.items(request, "size").isEmpty()) {
      throw new IllegalArgumentException(
          "resize needs a size: set o.size(width, height), or o.size(side)");
    }
    return interpolate(request);
  }

  /**
   * {@return the result of an operator that resizes its input}
   *
   * @param request the call
   */
  public static NDArray interpolate(Request request) {
    DType dtype = request.inputs().get(0).dtype();
    boolean supported =
        switch (dtype) {
          case UINT8, FLOAT32, FLOAT64 -> true;
          case INT32 -> "0".equals(request.parameter("interp"));
          default -> false;
        };
    if (!supported) {
      throw new IllegalArgumentException(
          "An image of " + dtype + " cannot be resized: cast it to uint8, float32 or float64");
    }
    return Requests.resume(request).one();
  }
}
