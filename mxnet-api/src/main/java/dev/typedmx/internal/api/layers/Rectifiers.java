package dev.typedmx.internal.api.layers;

import dev.typedmx.NDArray;
import dev.typedmx.api.ops.Nd;
import dev.typedmx.internal.Trace;
import dev.typedmx.spi.Request;
import java.util.List;

/** ReLU that keeps NaN, which oneDNN's turns into 0. */
public final class Rectifiers {
  private Rectifiers() {}

  /**
   * {@return the call's result} A trace keeps the operator, for a model has its own cure.
   *
   * @param request the call
   */
  public static List<NDArray> relu(Request request) {
    return Trace.isOpenIn(request.scope())
        ? request.call(request.scope(), request.inputs()).all()
        : List.of(Nd.on(request.scope()).relu(request.inputs().get(0)));
  }
}
