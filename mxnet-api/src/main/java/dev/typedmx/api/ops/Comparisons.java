package dev.typedmx.api.ops;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.spi.Request;
import java.util.List;
import java.util.Map;

/** Comparisons. The library makes them in doubles, which cannot tell large integers apart. */
final class Comparisons {
  private Comparisons() {}

  static NDArray ofArrays(Request request) {
    return hasLargeIntegers(Operands.dtype(request)) ? exactly(request) : Scratch.direct(request);
  }

  static NDArray withNumber(Request request) {
    boolean inexact =
        hasLargeIntegers(Operands.dtype(request))
            && Math.abs(new Parameters(request).number("scalar").doubleValue()) >= 0x1p53;
    return inexact ? exactly(request) : Operands.common(request);
  }

  private static boolean hasLargeIntegers(DType dtype) {
    return dtype == DType.INT64 || dtype == DType.UINT64;
  }

  private static NDArray exactly(Request request) {
    String operator = request.operator().name().replace("_scalar", "");
    boolean unsigned = Operands.dtype(request) == DType.UINT64;
    return Scratch.one(
        request,
        s ->
            Operands.apply(
                s,
                request,
                DType.INT64,
                (a, b) ->
                    s.invoke(
                            operator,
                            unsigned ? ranks(s, signed(s, a), signed(s, b)) : ranks(s, a, b),
                            Map.of())
                        .get(0)));
  }

  /** Whether each is the greater: two bools, which compare as the integers do. */
  private static List<NDArray> ranks(Scratch s, NDArray a, NDArray b) {
    NDArray greater = s.np.maximum(a, b);
    return s.as(List.of(s.np.bitwiseXor(greater, b), s.np.bitwiseXor(greater, a)), DType.BOOL);
  }

  /** Puts the bits of a uint64 in the order of an int64. */
  private static NDArray signed(Scratch s, NDArray bits) {
    return s.np.bitwiseXor(bits, s.constant(Long.MIN_VALUE, DType.INT64));
  }
}
