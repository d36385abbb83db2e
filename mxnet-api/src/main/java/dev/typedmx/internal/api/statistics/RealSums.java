package dev.typedmx.internal.api.statistics;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Scope;
import dev.typedmx.Shape;
import dev.typedmx.api.ops.Nd;
import dev.typedmx.internal.api.steps.Parameters;
import dev.typedmx.internal.api.steps.StepScope;
import dev.typedmx.spi.Request;
import java.util.function.Function;

/**
 * Sums and means by the classic operators. NumPy's carry a rounding error from term to term, which
 * an infinite term makes NaN, and the total with it.
 */
final class RealSums {
  private RealSums() {}

  /** Whether this can answer a request for an array, in that array's dtype. */
  static boolean answers(Request request, NDArray a) {
    String operator = request.operator().name();
    return (operator.equals("_npi_sum") || operator.equals("_npi_mean"))
        && (a.dtype() == DType.FLOAT32 || a.dtype() == DType.FLOAT64)
        && a.shape().ndim() > 0
        && a.shape().size() > 0
        && !"()".equals(request.parameter("axis"));
  }

  static NDArray of(Scope scope, Request request, NDArray a) {
    Parameters p = new Parameters(request);
    long[] axes = p.has("axis") ? p.integers("axis") : new long[0];
    boolean keepdims = p.flag("keepdims", false);
    Function<Nd, NDArray> total =
        nd ->
            request.operator().name().equals("_npi_sum")
                ? nd.sum(a, o -> (axes.length == 0 ? o : o.axis(axes)).keepdims(keepdims))
                : nd.mean(a, o -> (axes.length == 0 ? o : o.axis(axes)).keepdims(keepdims));
    if (keepdims || (axes.length > 0 && axes.length < a.shape().ndim())) {
      return total.apply(Nd.on(scope));
    }
    // A classic result has at least one axis.
    return StepScope.one(scope, s -> s.np.reshape(total.apply(s.nd), Shape.of()));
  }
}
