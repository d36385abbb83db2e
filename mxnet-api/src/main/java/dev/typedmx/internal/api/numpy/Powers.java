package dev.typedmx.internal.api.numpy;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.api.ops.Np;
import dev.typedmx.spi.Request;

/** Powers. The library raises integers as floats, which loses their low digits. */
public final class Powers {
  private Powers() {}

  /**
   * {@return the result of {@code power}}
   *
   * @param request the call
   */
  public static NDArray power(Request request) {
    DType dtype = Promotion.numeric(Operands.dtype(request));
    if (dtype.isFloatingPoint()) {
      return Operands.common(request);
    }
    return StepScope.one(
        request,
        s ->
            s.as(Operands.apply(s, request, DType.INT64, (a, b) -> bySquaring(s.np, a, b)), dtype));
  }

  private static NDArray bySquaring(Np np, NDArray base, NDArray exponent) {
    NDArray result = np.onesLike(np.add(base, exponent));
    if (result.shape().size() == 0) {
      return result;
    }
    if (np.min(exponent).item() < 0) {
      throw new IllegalArgumentException(
          "An integer has no integer power for a negative exponent. Cast it to a real dtype.");
    }
    long greatest = np.max(exponent).toLongArray()[0];
    NDArray square = base;
    for (long bit = 1; bit > 0 && bit <= greatest; bit <<= 1) {
      result = np.where(np.bitwiseAnd(exponent, bit), np.multiply(result, square), result);
      square = np.multiply(square, square);
    }
    return result;
  }
}
