package dev.typedmx.internal.api.classic;

import dev.typedmx.NDArray;
import dev.typedmx.api.ops.Nd;
import dev.typedmx.spi.Request;
import java.util.List;

/** Converts angles in float64. The library's pi is a float. */
public final class Angles {
  private Angles() {}

  /**
   * {@return the result of {@code degrees}}
   *
   * @param request the call
   */
  public static List<NDArray> degrees(Request request) {
    return List.of(Nd.on(request.scope()).multiply(request.inputs().get(0), 180 / Math.PI));
  }

  /**
   * {@return the result of {@code radians}}
   *
   * @param request the call
   */
  public static List<NDArray> radians(Request request) {
    return List.of(Nd.on(request.scope()).multiply(request.inputs().get(0), Math.PI / 180));
  }
}
