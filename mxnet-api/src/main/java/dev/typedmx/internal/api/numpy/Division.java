package dev.typedmx.internal.api.numpy;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.api.ops.Np;
import dev.typedmx.internal.api.steps.Promotion;
import dev.typedmx.internal.api.steps.StepScope;
import dev.typedmx.spi.Request;
import java.util.function.Function;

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
    return divide(
        request,
        (s, a, b) -> nanAtZero(s, b, s.bare.npMod(a, b)),
        Division::integerMod,
        Cut::remainder);
  }

  static NDArray divide(
      Request request, Part forReals, Part forIntegers, Function<Cut, NDArray> forUint64) {
    DType dtype = Promotion.numeric(Operands.dtype(request));
    DType working = dtype.isFloatingPoint() ? Promotion.wide(dtype) : DType.INT64;
    Part part =
        dtype.isFloatingPoint()
            ? forReals
            : dtype == DType.UINT64
                ? (s, a, b) -> forUint64.apply(unsignedCut(s, a, b))
                : forIntegers;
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

  /**
   * Divides int64 as if it had no sign. Half the dividend is positive, and leaves one bit to find.
   */
  private static Cut unsignedCut(StepScope s, NDArray a, NDArray b) {
    Np np = s.np;
    NDArray top = s.constant(Long.MIN_VALUE, DType.INT64);
    NDArray low = np.bitwiseAnd(a, np.invert(top));
    NDArray half =
        np.add(
            s.nd.broadcastDiv(low, s.constant(2L, DType.INT64)),
            np.where(np.less(a, 0), 1L << 62, 0L));
    NDArray even = np.multiply(cut(s, half, np.maximum(b, 0)).quotient, 2);
    NDArray left = np.subtract(a, np.multiply(even, b));
    NDArray bit =
        s.as(np.greaterEqual(np.bitwiseXor(left, top), np.bitwiseXor(b, top)), DType.INT64);
    return new Cut(
        np.where(b, np.add(even, bit), 0), np.where(b, np.subtract(left, np.multiply(bit, b)), 0));
  }
}
