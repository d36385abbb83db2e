package dev.typedmx.internal.api.numpy;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.api.ops.Np;
import dev.typedmx.internal.api.Operators;
import dev.typedmx.internal.api.steps.Parameters;
import dev.typedmx.internal.api.steps.Promotion;
import dev.typedmx.internal.api.steps.StepScope;
import dev.typedmx.internal.api.steps.ValueChecks;
import dev.typedmx.internal.edge.Scopes;
import dev.typedmx.spi.Request;

/** Powers. The library raises integers as floats, which loses their low digits. */
public final class Powers {
  private static final String NEGATIVE =
      "An integer has no integer power for a negative exponent. Cast it to a real dtype.";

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
    return StepScope.one(request, s -> s.as(ofIntegers(s, request), dtype));
  }

  private static NDArray ofIntegers(StepScope s, Request request) {
    if (request.operator() != Operators.OP_NPI_POWER_SCALAR) {
      return Operands.apply(s, request, DType.INT64, (a, b) -> bySquaring(s, a, b));
    }
    long exponent = new Parameters(request).integer("scalar");
    if (exponent < 0) {
      throw new IllegalArgumentException(NEGATIVE);
    }
    NDArray square = s.as(request.inputs().get(0), DType.INT64);
    NDArray result = s.np.onesLike(square);
    for (long bits = exponent; bits > 0; bits >>= 1) {
      result = (bits & 1) == 0 ? result : s.np.multiply(result, square);
      square = s.np.multiply(square, square);
    }
    return result;
  }

  private static NDArray bySquaring(StepScope s, NDArray base, NDArray exponent) {
    Np np = s.np;
    NDArray ones = np.onesLike(np.add(base, exponent));
    if (StepScope.unnotedShape(ones).size() == 0) {
      return ones;
    }
    NDArray result = ValueChecks.provided(s, ones, np.greaterEqual(exponent, 0), NEGATIVE);
    long greatest = Scopes.isTracing(s) ? Long.MAX_VALUE : np.max(exponent).toLongArray()[0];
    NDArray square = base;
    for (long bit = 1; bit > 0 && bit <= greatest; bit <<= 1) {
      result = np.where(np.bitwiseAnd(exponent, bit), np.multiply(result, square), result);
      square = np.multiply(square, square);
    }
    return result;
  }
}
