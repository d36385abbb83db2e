package dev.typedmx.internal.api.numpy;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.api.ops.Np;
import dev.typedmx.internal.api.steps.Parameters;
import dev.typedmx.internal.api.steps.StepScope;
import dev.typedmx.spi.Request;
import java.util.List;
import java.util.function.BiFunction;

/** Arithmetic on uint64, by way of the int64 with the same bits. */
public final class Unsigned {
  private Unsigned() {}

  /** The result of an operator to which a sign makes no difference. */
  public static List<NDArray> inBits(Request request) {
    return StepScope.all(
        request,
        s -> s.as(request.call(s, s.as(request.inputs(), DType.INT64)).all(), DType.UINT64));
  }

  /** The greater of each element and a number. */
  public static List<NDArray> atLeast(Request request) {
    return ofBits(request, (s, bits) -> s.np.where(s.np.less(bits, 0), bits, s.run(request, bits)));
  }

  /** The smaller of each element and a number. */
  public static List<NDArray> atMost(Request request) {
    long bound = new Parameters(request).number("scalar").longValue();
    return ofBits(
        request, (s, bits) -> s.np.where(s.np.less(bits, 0), bound, s.run(request, bits)));
  }

  /** The result of {@code gcd}. */
  public static List<NDArray> gcd(Request request) {
    return StepScope.all(
        request,
        s -> {
          NDArray a = request.inputs().get(0);
          NDArray b = request.inputs().get(1);
          // After three of Euclid's steps, either he is done or int64 holds both numbers.
          for (int step = 0; step < 3; step++) {
            NDArray remainder = s.np.mod(a, b);
            a = s.np.where(b, b, a);
            b = remainder;
          }
          NDArray rest = s.np.gcd(s.as(a, DType.INT64), s.as(b, DType.INT64));
          return List.of(s.np.where(b, s.as(rest, DType.UINT64), a));
        });
  }

  /** The result of {@code lcm}. */
  public static List<NDArray> lcm(Request request) {
    NDArray a = request.inputs().get(0);
    NDArray b = request.inputs().get(1);
    return StepScope.all(
        request, s -> List.of(s.np.multiply(s.np.floorDivide(a, s.np.gcd(a, b)), b)));
  }

  /** The result of {@code bitwiseRightShift}, where the library would copy a uint64's top bit. */
  public static NDArray shiftRight(Request request) {
    if (Operands.dtype(request) != DType.UINT64) {
      return Operands.numeric(request);
    }
    return StepScope.one(
        request,
        s ->
            s.as(
                Operands.apply(s, request, DType.INT64, (a, b) -> shiftRight(s, a, b)),
                DType.UINT64));
  }

  private static NDArray shiftRight(StepScope s, NDArray bits, NDArray places) {
    Np np = s.np;
    NDArray top = np.bitwiseRightShift(s.constant(Long.MIN_VALUE, DType.INT64), places);
    NDArray copies = np.bitwiseLeftShift(top, 1);
    NDArray shifted = np.bitwiseAnd(np.bitwiseRightShift(bits, places), np.invert(copies));
    return np.where(np.bitwiseAnd(places, -Long.SIZE), 0, shifted);
  }

  private static List<NDArray> ofBits(
      Request request, BiFunction<StepScope, NDArray, NDArray> steps) {
    NDArray a = request.inputs().get(0);
    return StepScope.all(
        request, s -> List.of(s.as(steps.apply(s, s.as(a, DType.INT64)), DType.UINT64)));
  }
}
