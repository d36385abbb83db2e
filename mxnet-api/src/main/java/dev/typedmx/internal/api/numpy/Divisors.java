package dev.typedmx.internal.api.numpy;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.api.ops.Np;
import dev.typedmx.internal.api.steps.Promotion;
import dev.typedmx.internal.api.steps.StepScope;
import dev.typedmx.spi.Request;
import java.util.List;

/**
 * Common divisors and multiples. The library starts from its operands' magnitudes, and the least
 * integer has none. In int64 that leaves only one value, a power of two, to be treated apart.
 */
public final class Divisors {
  private static final long LEAST = Long.MIN_VALUE;

  private Divisors() {}

  /** The result of {@code gcd} for two arrays. */
  public static List<NDArray> gcd(Request request) {
    return inInt64(
        request,
        (s, a, b) -> {
          // What divides a power of two and another number is the lowest bit that either has.
          NDArray bits = s.np.bitwiseOr(a, b);
          return s.np.bitwiseAnd(bits, s.np.negative(bits));
        });
  }

  /** The result of {@code lcm} for two arrays. */
  public static List<NDArray> lcm(Request request) {
    // An odd multiple of the least integer wraps round to it.
    return inInt64(request, (s, a, b) -> s.np.where(a, s.np.where(b, LEAST, 0L), 0));
  }

  /** The result of {@code lcm} for an array and a number. */
  public static List<NDArray> lcmWithNumber(Request request) {
    return withNumber(request, (s, a, b) -> s.np.lcm(a, b));
  }

  static List<NDArray> withNumber(Request request, Division.Part ofArrays) {
    DType dtype = request.inputs().get(0).dtype();
    DType wide = dtype == DType.UINT64 ? dtype : DType.INT64;
    return StepScope.all(
        request,
        s ->
            List.of(s.as(Operands.apply(s, request, wide, (a, b) -> ofArrays.of(s, a, b)), dtype)));
  }

  private static List<NDArray> inInt64(Request request, Division.Part withLeast) {
    DType dtype = Promotion.of(request.inputs());
    return StepScope.all(
        request,
        s -> {
          Np np = s.np;
          NDArray a = s.as(request.inputs().get(0), DType.INT64);
          NDArray b = s.as(request.inputs().get(1), DType.INT64);
          if (dtype != DType.INT64) {
            return List.of(s.as(s.run(request, a, b), dtype));
          }
          NDArray apart = np.equal(np.minimum(a, b), s.constant(LEAST, DType.INT64));
          NDArray others = s.run(request, np.where(apart, 1, a), np.where(apart, 1, b));
          return List.of(np.where(apart, withLeast.of(s, a, b), others));
        });
  }
}
