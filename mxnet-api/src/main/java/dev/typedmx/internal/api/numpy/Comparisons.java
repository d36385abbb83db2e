package dev.typedmx.internal.api.numpy;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Scope;
import dev.typedmx.internal.api.steps.Parameters;
import dev.typedmx.internal.api.steps.StepScope;
import dev.typedmx.spi.Call;
import dev.typedmx.spi.Request;
import java.util.List;

/** Comparisons. The library makes them in doubles, which cannot tell large integers apart. */
public final class Comparisons {
  private Comparisons() {}

  /**
   * {@return a comparison of two arrays}
   *
   * @param request the call
   */
  public static NDArray ofArrays(Request request) {
    return hasLargeIntegers(Operands.dtype(request)) ? exactly(request) : request.one();
  }

  /**
   * {@return a comparison of an array with a number}
   *
   * @param request the call
   */
  public static NDArray withNumber(Request request) {
    boolean inexact =
        hasLargeIntegers(Operands.dtype(request))
            && Math.abs(new Parameters(request).number("scalar").doubleValue()) >= 0x1p53;
    return inexact ? exactly(request) : Operands.common(request);
  }

  private static boolean hasLargeIntegers(DType dtype) {
    return dtype == DType.INT64 || dtype == DType.UINT64;
  }

  private static NDArray exactly(Request request) {

    boolean unsigned = Operands.dtype(request) == DType.UINT64;
    return StepScope.one(
        request,
        s ->
            Operands.apply(
                s,
                request,
                DType.INT64,
                (a, b) ->
                    compare(
                        s,
                        request,
                        unsigned ? ranks(s, signed(s, a), signed(s, b)) : ranks(s, a, b))));
  }

  /** An operator that takes a number compares the ranks' difference with 0. */
  private static NDArray compare(StepScope s, Request request, List<NDArray> ranks) {
    if (request.inputs().size() == 2) {
      return request.call(s, ranks).one();
    }
    List<NDArray> numbers = s.as(ranks, DType.INT32);
    Call call = request.call(s, List.of(s.np.subtract(numbers.get(0), numbers.get(1))));
    call.putLong("scalar", 0);
    return call.one();
  }

  /** Whether each is the greater: two bools, which compare as the integers do. */
  private static List<NDArray> ranks(StepScope s, NDArray a, NDArray b) {
    NDArray greater = s.np.maximum(a, b);
    return s.as(List.of(s.np.bitwiseXor(greater, b), s.np.bitwiseXor(greater, a)), DType.BOOL);
  }

  /** Puts the bits of a uint64 in the order of an int64. */
  private static NDArray signed(StepScope s, NDArray bits) {
    return s.np.bitwiseXor(bits, s.constant(Long.MIN_VALUE, DType.INT64));
  }

  public static boolean arrayEqual(Scope scope, NDArray a, NDArray b, boolean equalNan) {
    return a.shape().equals(b.shape())
        && StepScope.compute(
            scope,
            s -> {
              NDArray same = s.np.equal(a, b);
              if (equalNan) {
                same =
                    s.np.bitwiseOr(same, s.np.bitwiseAnd(s.np.notEqual(a, a), s.np.notEqual(b, b)));
              }
              return s.np.all(same).item() != 0;
            });
  }

  public static boolean sharesMemory(Scope scope, NDArray a, NDArray b) {
    return StepScope.compute(scope, s -> s.bare.npShareMemory(a, b).item() != 0);
  }
}
