package dev.typedmx.internal.api.gradients;

import dev.typedmx.NDArray;
import dev.typedmx.api.ops.Np;
import dev.typedmx.internal.api.Operators.Group;
import dev.typedmx.internal.api.numpy.Elementwise;
import dev.typedmx.internal.api.steps.Parameters;
import dev.typedmx.internal.api.steps.StepScope;
import dev.typedmx.spi.Request;
import java.util.List;

/** Functions of two numbers, at the points where the library's formulas give NaN or nothing. */
public final class Arithmetic {
  private Arithmetic() {}

  /**
   * {@return a length or an angle, whose gradient is zero at the origin}
   *
   * @param request the call
   */
  public static List<NDArray> aroundOrigin(Request request) {
    return StepScope.all(
        request,
        s -> {
          List<NDArray> inputs = request.inputs();
          Np constants = s.paused().np;
          NDArray origin =
              constants.equal(
                  inputs.stream().map(constants::abs).reduce(constants::add).orElseThrow(), 0);
          return request
              .call(s, inputs.stream().map(a -> Surrogates.held(s, origin, a)).toList())
              .all();
        });
  }

  /**
   * {@return a power of two arrays} A power of zero has no slope by its exponent, nor a zeroth
   * power by its base.
   *
   * @param request the call
   */
  public static List<NDArray> power(Request request) {
    NDArray base = request.inputs().get(0);
    NDArray exponent = request.inputs().get(1);
    return StepScope.all(
        request,
        s ->
            request
                .call(s, List.of(heldAtZero(s, exponent, base), heldAtZero(s, base, exponent)))
                .all());
  }

  /**
   * {@return the result of {@code fmax} or {@code fmin}} The gradient goes to the input that was
   * chosen.
   *
   * @param request the call
   */
  public static List<NDArray> chosenNumber(Request request) {
    NDArray a = request.inputs().get(0);
    NDArray b = request.inputs().get(1);
    return Surrogates.one(request, (s, result) -> s.np.where(s.np.equal(a, result), a, b));
  }

  /**
   * {@return an array's magnitudes with the sign of a number}
   *
   * @param request the call
   */
  public static List<NDArray> signedMagnitude(Request request) {
    NDArray a = request.inputs().get(0);
    return Surrogates.one(
        request, (s, result) -> s.np.where(s.np.equal(a, result), a, s.np.negative(a)));
  }

  /**
   * {@return the remainder of a division that rounds toward zero}
   *
   * @param request the call
   */
  public static List<NDArray> remainder(Request request) {
    return Surrogates.one(
        request,
        (s, result) -> {
          List<NDArray> inputs = request.inputs();
          NDArray a = inputs.size() == 2 ? inputs.get(0) : number(s, request, result);
          NDArray b = inputs.get(inputs.size() - 1);
          Np constants = s.paused().np;
          NDArray quotient = constants.around(constants.divide(constants.subtract(a, result), b));
          return s.np.subtract(a, s.np.multiply(quotient, b));
        });
  }

  /**
   * {@return the angle of a number over an array}
   *
   * @param request the call
   */
  public static List<NDArray> angleOfNumber(Request request) {
    return Surrogates.one(
        request, (s, result) -> s.np.arctan2(number(s, request, result), request.inputs().get(0)));
  }

  /**
   * {@return a choice between a number and an array}
   *
   * @param request the call
   */
  public static List<NDArray> whereWithNumber(Request request) {
    NDArray condition = request.inputs().get(0);
    NDArray a = request.inputs().get(1);
    boolean numberFirst = Group.NUMBER_FIRST.has(request.operator().name());
    return Surrogates.one(
        request,
        (s, result) -> numberFirst ? s.np.where(condition, 0, a) : s.np.where(condition, a, 0));
  }

  /**
   * {@return the logarithm of a sum of two exponentials}
   *
   * @param request the call
   */
  public static List<NDArray> logaddexp(Request request) {
    return List.of(Elementwise.logaddexp(request));
  }

  private static NDArray heldAtZero(StepScope s, NDArray tested, NDArray a) {
    return Surrogates.needsGradient(a) ? Surrogates.held(s, s.np.equal(tested, 0), a) : a;
  }

  private static NDArray number(StepScope s, Request request, NDArray like) {
    return s.constant(new Parameters(request).real("scalar", 1), like.dtype());
  }
}
