package dev.typedmx.internal.api.classic;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.internal.api.Operators.Group;
import dev.typedmx.internal.api.steps.Parameters;
import dev.typedmx.internal.api.steps.Promotion;
import dev.typedmx.internal.api.steps.StepScope;
import dev.typedmx.spi.Request;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.Function;

/**
 * Exact arithmetic on integer arrays. The classic kernels take some integers through floats, and
 * force a number into the array's dtype. Here a number that does not fit makes the array int64.
 */
public final class IntegerArithmetic {
  private IntegerArithmetic() {}

  /**
   * {@return the result of an operator that is right once the array can hold its number}
   *
   * @param request the call
   */
  public static NDArray withNumber(Request request) {
    return widens(request)
        ? StepScope.one(request, s -> s.run(request, operand(s, request)))
        : request.one();
  }

  /**
   * {@return a comparison with a number, in the array's dtype}
   *
   * @param request the call
   */
  public static NDArray comparison(Request request) {
    return widens(request)
        ? StepScope.one(request, s -> s.as(s.run(request, operand(s, request)), dtype(request)))
        : request.one();
  }

  /**
   * {@return the result of {@code power}}
   *
   * @param request the call
   */
  public static NDArray power(Request request) {
    if (!isIntegral(request)) {
      return request.one();
    }
    Parameters p = new Parameters(request);
    return Requests.storedAsUsual(
        request,
        s ->
            p.has("scalar") && !isReversed(request)
                ? s.np.power(operand(s, request), p.integer("scalar"))
                : ofOperands(s, request, s.np::power));
  }

  /**
   * {@return the result of {@code modulo}}
   *
   * @param request the call
   */
  public static NDArray modulo(Request request) {
    // Its kernel's doubles hold any narrower integer.
    return isIntegral(request) && dtype(request) == DType.INT64
        ? Requests.storedAsUsual(request, s -> ofOperands(s, request, s.np::mod))
        : withNumber(request);
  }

  /**
   * {@return a number over each element}
   *
   * @param request the call
   */
  public static NDArray reversedQuotient(Request request) {
    return isIntegral(request)
        ? StepScope.one(request, s -> ofOperands(s, request, s.nd::broadcastDiv))
        : request.one();
  }

  /**
   * {@return the result of {@code abs}}
   *
   * @param request the call
   */
  public static NDArray abs(Request request) {
    return ofInt64(request, s -> s.np.abs(request.inputs().get(0)));
  }

  /**
   * {@return the result of rounding, which changes no integer}
   *
   * @param request the call
   */
  public static NDArray rounded(Request request) {
    return ofInt64(request, s -> request.inputs().get(0));
  }

  /**
   * {@return the result of {@code square}}
   *
   * @param request the call
   */
  public static NDArray square(Request request) {
    return isIntegral(request)
        ? Requests.storedAsUsual(request, s -> s.np.square(s.dense(request.inputs().get(0))))
        : request.one();
  }

  /** Whether the inputs are integers of one dtype, and any number beside them is an integer. */
  static boolean isIntegral(Request request) {
    List<NDArray> inputs = request.inputs();
    DType dtype = inputs.get(0).dtype();
    return !dtype.isFloatingPoint()
        && dtype != DType.BOOL
        && inputs.get(inputs.size() - 1).dtype() == dtype
        && !"false".equals(request.parameter("is_int"));
  }

  private static NDArray ofInt64(Request request, Function<StepScope, NDArray> steps) {
    return dtype(request) == DType.INT64 ? Requests.storedAsUsual(request, steps) : request.one();
  }

  private static boolean widens(Request request) {
    return isIntegral(request)
        && request.parameter("scalar") != null
        && dtype(request) != DType.UINT64
        && !Promotion.holds(dtype(request), new Parameters(request).integer("scalar"));
  }

  private static NDArray operand(StepScope s, Request request) {
    NDArray a = request.inputs().get(0);
    return widens(request) ? s.as(s.dense(a), DType.INT64) : a;
  }

  private static NDArray ofOperands(StepScope s, Request request, BinaryOperator<NDArray> f) {
    NDArray a = s.dense(operand(s, request));
    if (request.inputs().size() == 2) {
      return f.apply(a, s.dense(request.inputs().get(1)));
    }
    NDArray number = s.constant(new Parameters(request).integer("scalar"), a.dtype());
    return isReversed(request) ? f.apply(number, a) : f.apply(a, number);
  }

  private static boolean isReversed(Request request) {
    return Group.NUMBER_FIRST.has(request.operator().name());
  }

  private static DType dtype(Request request) {
    return request.inputs().get(0).dtype();
  }
}
