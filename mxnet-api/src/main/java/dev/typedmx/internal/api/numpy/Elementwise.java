package dev.typedmx.internal.api.numpy;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.api.ops.Np;
import dev.typedmx.internal.api.steps.Parameters;
import dev.typedmx.internal.api.steps.Promotion;
import dev.typedmx.internal.api.steps.StepScope;
import dev.typedmx.internal.api.steps.ValueChecks;
import dev.typedmx.spi.Request;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.Function;

/** Element-wise functions whose operators are wrong for some values. */
public final class Elementwise {
  private Elementwise() {}

  /**
   * {@return the result of {@code absolute}}
   *
   * @param request the call
   */
  public static NDArray absolute(Request request) {
    NDArray x = request.inputs().get(0);
    return switch (x.dtype()) {
      case BOOL, UINT8, UINT16, UINT32, UINT64 -> StepScope.one(request, s -> x);
      case INT8, INT16, INT32, INT64 ->
          StepScope.one(request, s -> s.np.maximum(x, s.np.negative(x)));
      default -> Operands.common(request);
    };
  }

  /**
   * {@return the result of {@code square}}
   *
   * @param request the call
   */
  public static NDArray square(Request request) {
    NDArray x = request.inputs().get(0);
    return x.dtype().isFloatingPoint()
        ? Operands.common(request)
        : StepScope.one(request, s -> s.as(s.np.multiply(x, x), Promotion.numeric(x.dtype())));
  }

  /**
   * {@return the result of {@code sign}}
   *
   * @param request the call
   */
  public static NDArray sign(Request request) {
    NDArray x = request.inputs().get(0);
    return x.dtype().isFloatingPoint()
        ? StepScope.one(request, s -> s.np.where(s.np.isnan(x), Double.NaN, s.run(request, x)))
        : Operands.common(request);
  }

  /**
   * {@return the result of {@code around}}
   *
   * @param request the call
   */
  public static NDArray around(Request request) {
    NDArray x = request.inputs().get(0);
    if (x.dtype().isFloatingPoint()) {
      return Operands.run(request, Promotion.wide(x.dtype()), x.dtype());
    }
    return new Parameters(request).integer("decimals", 0) >= 0
        ? StepScope.one(request, s -> x)
        : Operands.run(request, DType.FLOAT64, x.dtype());
  }

  /**
   * {@return the result of {@code rint}}
   *
   * @param request the call
   */
  public static NDArray rint(Request request) {
    return StepScope.one(request, s -> s.np.around(exactlyReal(s, request)));
  }

  /**
   * {@return the result of {@code floor}, {@code ceil}, {@code trunc} or {@code fix}}
   *
   * @param request the call
   */
  public static NDArray whole(Request request) {
    return request.inputs().get(0).dtype().isFloatingPoint()
        ? Operands.real(request)
        : StepScope.one(request, s -> exactlyReal(s, request));
  }

  /** The result of {@code nanToNum}, where what takes the place of NaN may be infinite. */
  public static List<NDArray> nanToInfinity(Request request) {
    NDArray x = request.inputs().get(0);
    double nan = new Parameters(request).real("nan", 0);
    return StepScope.all(request, s -> List.of(s.np.where(s.np.isnan(x), nan, s.run(request, x))));
  }

  /** Rounding must change no integer, though its result is float32. */
  private static NDArray exactlyReal(StepScope s, Request request) {
    NDArray x = request.inputs().get(0);
    NDArray real = s.real(x);
    if (x.dtype().isFloatingPoint() || x.dtype().byteSize() < Float.BYTES) {
      return real;
    }
    return ValueChecks.provided(
        s,
        real,
        s.np.equal(s.as(real, x.dtype()), x),
        "Rounding gives float32, which cannot hold these integers. They are whole already.");
  }

  /**
   * {@return the result of {@code degrees}}
   *
   * @param request the call
   */
  public static NDArray degrees(Request request) {
    return StepScope.one(
        request, s -> s.np.multiply(s.real(request.inputs().get(0)), 180 / Math.PI));
  }

  /**
   * {@return the result of {@code radians}}
   *
   * @param request the call
   */
  public static NDArray radians(Request request) {
    return StepScope.one(
        request, s -> s.np.multiply(s.real(request.inputs().get(0)), Math.PI / 180));
  }

  /**
   * {@return the result of {@code copysign}}
   *
   * @param request the call
   */
  public static NDArray copysign(Request request) {
    return ofTwoReals(request, np -> (a, b) -> copysign(np, a, b));
  }

  private static NDArray copysign(Np np, NDArray a, NDArray b) {
    return np.where(np.equal(isNegative(np, a), isNegative(np, b)), a, np.negative(a));
  }

  private static NDArray isNegative(Np np, NDArray x) {
    // Only its reciprocal tells -0.0 from 0.0.
    return np.bitwiseOr(np.less(x, 0), np.less(np.reciprocal(x), 0));
  }

  /**
   * {@return the result of {@code logaddexp}}
   *
   * @param request the call
   */
  public static NDArray logaddexp(Request request) {
    return ofTwoReals(request, np -> (a, b) -> logaddexp(np, a, b));
  }

  private static NDArray logaddexp(Np np, NDArray a, NDArray b) {
    NDArray greater = np.maximum(a, b);
    // Equal infinities have no difference.
    NDArray gap =
        np.where(
            np.isinf(greater), Double.NEGATIVE_INFINITY, np.subtract(np.minimum(b, a), greater));
    return np.add(greater, np.log1p(np.exp(gap)));
  }

  private static NDArray ofTwoReals(
      Request request, Function<Np, BinaryOperator<NDArray>> function) {
    return StepScope.one(
        request,
        s -> Operands.apply(s, request, Operands.realDtype(request), function.apply(s.np)));
  }
}
