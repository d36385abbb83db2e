package dev.typedmx.internal.api.numpy;

import dev.typedmx.NDArray;
import dev.typedmx.internal.api.steps.StepScope;
import dev.typedmx.spi.Request;
import java.util.List;

/** Joins that the library's operators cannot be left to make. */
public final class Joining {
  private Joining() {}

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
