package dev.typedmx.internal.api.classic;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.internal.api.steps.Promotion;
import dev.typedmx.internal.api.steps.StepScope;
import dev.typedmx.internal.api.steps.ValueChecks;
import dev.typedmx.spi.Request;
import java.util.List;

/**
 * Real functions of integer arrays, whose results are cut toward zero to keep the dtype. They are
 * computed in float64, and refused where the dtype cannot hold them.
 */
public final class CutResults {
  private static final long GREATEST_EXACT = (1L << 53) - 1;

  private CutResults() {}

  /**
   * {@return the result of an operator with one output}
   *
   * @param request the call
   */
  public static NDArray one(Request request) {
    return IntegerArithmetic.isIntegral(request)
        ? Requests.storedAsUsual(request, s -> cut(s, request, inFloat64(s, request).get(0)))
        : request.one();
  }

  /**
   * {@return the results of an operator with several}
   *
   * @param request the call
   */
  public static List<NDArray> all(Request request) {
    return IntegerArithmetic.isIntegral(request)
        ? StepScope.all(
            request, s -> inFloat64(s, request).stream().map(a -> cut(s, request, a)).toList())
        : Requests.resume(request).all();
  }

  static List<NDArray> inFloat64(StepScope s, Request request) {
    List<NDArray> dense = request.inputs().stream().map(s::dense).toList();
    return request.call(s, s.as(dense, DType.FLOAT64)).all();
  }

  private static NDArray cut(StepScope s, Request request, NDArray real) {
    DType dtype = request.inputs().get(0).dtype();
    long least = Math.max(Promotion.least(dtype), -GREATEST_EXACT);
    long greatest = Math.min(Promotion.greatest(dtype), GREATEST_EXACT);
    NDArray fits = s.np.bitwiseAnd(s.np.greater(real, least - 1), s.np.less(real, greatest + 1));
    String refusal =
        "%s of %s needs results from %s to %s: cast to a wider or a real dtype first"
            .formatted(request.operator(), dtype.numpyName(), least, greatest);
    return s.as(ValueChecks.provided(s, real, fits, refusal), dtype);
  }
}
