package dev.typedmx.internal.api.gradients;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.internal.api.steps.StepScope;
import dev.typedmx.spi.Call;
import dev.typedmx.spi.Request;
import java.util.ArrayList;
import java.util.List;

/** Operators whose backward pass goes wrong unless the right inputs are constants. */
public final class ConstantInputs {
  private ConstantInputs() {}

  /**
   * {@return the call's results, with its first input a constant}
   *
   * @param request the call
   */
  public static List<NDArray> holdingFirst(Request request) {
    return holding(request, 0);
  }

  /**
   * {@return the call's results, with its second input a constant}
   *
   * @param request the call
   */
  public static List<NDArray> holdingSecond(Request request) {
    return holding(request, 1);
  }

  /**
   * {@return the call's results} Its first input is tied to the others, though it does not change
   * with them.
   *
   * @param request the call
   */
  public static List<NDArray> tyingFirst(Request request) {
    return StepScope.all(
        request,
        s -> {
          List<NDArray> inputs = new ArrayList<>(request.inputs());
          NDArray live =
              inputs.stream().filter(Surrogates::needsGradient).findFirst().orElseThrow();
          NDArray unused = s.as(s.np.sum(live), inputs.get(0).dtype());
          inputs.set(0, s.np.where(s.constant(0L, DType.BOOL), unused, inputs.get(0)));
          return request.call(s, inputs).all();
        });
  }

  /**
   * {@return the result of a dense layer, with its bias added in a step of its own}
   *
   * @param request the call
   */
  public static List<NDArray> biasApart(Request request) {
    return StepScope.all(
        request,
        s -> {
          Call product = request.call(s, request.inputs().subList(0, 2));
          product.putBoolean("no_bias", true);
          NDArray result = product.one();
          NDArray bias = request.inputs().get(2);
          Shape row = Shape.of(result.shape().get(-1));
          return List.of(s.np.add(result, s.as(s.np.reshape(bias, row), result.dtype())));
        });
  }

  private static List<NDArray> holding(Request request, int place) {
    return StepScope.all(
        request,
        s -> {
          List<NDArray> inputs = new ArrayList<>(request.inputs());
          inputs.set(place, s.nd.stopGradient(inputs.get(place)));
          return request.call(s, inputs).all();
        });
  }
}
