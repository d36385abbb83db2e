package dev.typedmx.internal.api.numpy;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.api.ops.Np;
import dev.typedmx.internal.api.steps.Promotion;
import dev.typedmx.internal.api.steps.StepScope;
import dev.typedmx.spi.Request;

/** Quotients and remainders. The library works them out in doubles, even for int64. */
public final class Division {
  /** A quotient cut toward zero, and the remainder that goes with it. */
  record Cut(NDArray quotient, NDArray remainder) {}

  interface Part {
    NDArray of(StepScope s, NDArray a, NDArray b);
  }

  private Division() {}

  /**
   * {@return the result of {@code mod}}
   *
   * @param request the call
   */
  public static NDArray mod(Request request) {
    return divide(request, (s, a, b) -> nanAtZero(s, b, s.bare.npMod(a, b)), Division::integerMod);
  }

  static NDArray divide(Request request, Part forReals, Part forIntegers) {
    DType dtype = Promotion.numeric(Operands.dtype(request));
    if (dtype == DType.UINT64) {
      throw new IllegalArgumentException(
          "MXNet cannot divide uint64 exactly. Cast to int64 or float64 first.");
    }
    DType working = dtype.isFloatingPoint() ? Promotion.wide(dtype) : DType.INT64;
    Part part = dtype.isFloatingPoint() ? forReals : forIntegers;
    return StepScope.one(
        request, s -> s.as(Operands.apply(s, request, working, (a, b) -> part.of(s, a, b)), dtype));
  }

  static NDArray nanAtZero(StepScope s, NDArray divisor, NDArray remainder) {
    return s.np.where(s.np.equal(divisor, 0), Double.NaN, remainder);
  }

  private static NDArray integerMod(StepScope s, NDArray a, NDArray b) {
    NDArray remainder = cut(s, a, b).remainder;
    return s.np.where(signsDiffer(s.np, remainder, b), s.np.add(remainder, b), remainder);
  }

  static Cut cut(StepScope s, NDArray a, NDArray b) {
    Np np = s.np;
    // Dividing by 0, or the least long by -1, kills the process. For both, a * b is the quotient.
    NDArray trapping = np.bitwiseOr(np.equal(b, 0), np.equal(b, -1));
    NDArray divisor = np.where(trapping, 1, b);
    NDArray quotient = s.nd.broadcastDiv(a, divisor);
    return new Cut(
        np.where(trapping, np.multiply(a, b), quotient),
        np.subtract(a, np.multiply(quotient, divisor)));
  }

  static NDArray signsDiffer(Np np, NDArray remainder, NDArray divisor) {
    return np.bitwiseAnd(
        np.notEqual(remainder, 0), np.notEqual(np.less(remainder, 0), np.less(divisor, 0)));
  }
}
