package dev.typedmx.internal.api.classic;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.StorageType;
import dev.typedmx.internal.api.statistics.Reductions;
import dev.typedmx.internal.api.steps.Parameters;
import dev.typedmx.internal.api.steps.StepScope;
import dev.typedmx.internal.api.steps.ValueChecks;
import dev.typedmx.spi.Request;
import java.util.List;

/** The classic reductions, whose integers wrap around, and of which some make infinity NaN. */
public final class Totals {
  // More than float64 loses of an int64 total, and less than a wrap changes even a mean.
  private static final double WRAPPED = 0x1p31;

  private Totals() {}

  /**
   * {@return a sum, a product or a mean}
   *
   * @param request the call
   */
  public static NDArray unwrapped(Request request) {
    NDArray a = request.inputs().get(0);
    if (new Parameters(request).has("dtype")) {
      return Reductions.accumulate(request);
    }
    if (a.dtype() == DType.FLOAT16 && a.storageType() == StorageType.DENSE && hasReals(a)) {
      return inFloat32(request).get(0);
    }
    if (a.dtype().isFloatingPoint() || StepScope.unnotedShape(a).size() == 0) {
      return request.one();
    }
    if (a.dtype() == DType.BOOL) {
      return StepScope.one(request, s -> s.run(request, s.as(a, DType.INT64)));
    }
    if (a.dtype() != DType.INT64) {
      return CutResults.one(request);
    }
    return StepScope.one(
        request,
        s -> {
          NDArray exact = s.run(request, a);
          NDArray rough = CutResults.inFloat64(s, request).get(0);
          NDArray gap = s.np.abs(s.np.subtract(rough, s.as(exact, DType.FLOAT64)));
          String refusal = request.operator() + " overflows int64: cast to float64 first";
          return ValueChecks.provided(s, exact, s.np.less(gap, WRAPPED), refusal);
        });
  }

  /**
   * {@return a total of float16, which is rounded only at the end}
   *
   * @param request the call
   */
  public static List<NDArray> inFloat32(Request request) {
    DType dtype = new Parameters(request).dtype(DType.FLOAT16);
    return StepScope.all(
        request,
        s -> {
          Request rest = dtype == DType.FLOAT16 ? request.without("dtype") : request;
          return List.of(s.as(s.run(rest, s.as(request.inputs().get(0), DType.FLOAT32)), dtype));
        });
  }

  /**
   * {@return the result of {@code nansum}}
   *
   * @param request the call
   */
  public static NDArray nansum(Request request) {
    NDArray a = request.inputs().get(0);
    return hasReals(a)
        ? StepScope.one(request, s -> sum(s, request, Orders.withoutNan(s, s.dense(a), 0)))
        : unwrapped(request);
  }

  /**
   * {@return the result of {@code norm}}
   *
   * @param request the call
   */
  public static NDArray norm(Request request) {
    Parameters p = new Parameters(request);
    NDArray a = request.inputs().get(0);
    if (p.has("out_dtype")) {
      return IntegerArithmetic.isIntegral(request)
          ? StepScope.one(request, s -> CutResults.inFloat64(s, request).get(0))
          : request.one();
    }
    return p.integer("ord", 2) == 1 && a.dtype() != DType.FLOAT16 && hasReals(a)
        ? StepScope.one(request, s -> sum(s, request, s.nd.abs(a)))
        : CutResults.one(request);
  }

  private static boolean hasReals(NDArray a) {
    Shape shape = StepScope.unnotedShape(a);
    return a.dtype().isFloatingPoint() && shape.ndim() > 0 && shape.size() > 0;
  }

  private static NDArray sum(StepScope s, Request request, NDArray a) {
    Parameters p = new Parameters(request);
    return s.nd.sum(
        a,
        o -> {
          if (p.has("axis")) {
            o.axis(p.integers("axis"));
          }
          o.keepdims(p.flag("keepdims", false)).exclude(p.flag("exclude", false));
        });
  }
}
