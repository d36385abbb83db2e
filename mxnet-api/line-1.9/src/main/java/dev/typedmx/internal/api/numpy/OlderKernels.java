package dev.typedmx.internal.api.numpy;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.internal.api.steps.Axes;
import dev.typedmx.internal.api.steps.Parameters;
import dev.typedmx.internal.api.steps.Promotion;
import dev.typedmx.internal.api.steps.StepScope;
import dev.typedmx.spi.Call;
import dev.typedmx.spi.Request;
import java.util.List;
import java.util.stream.LongStream;

/** Mends what the operators of 1.9 get wrong or refuse, and those of 2.0 do not. */
public final class OlderKernels {
  private OlderKernels() {}

  /**
   * {@return the position of an extreme, found in a dtype that holds every position}
   *
   * @param request the call
   */
  public static List<NDArray> position(Request request) {
    NDArray a = request.inputs().get(0);
    DType wide = a.dtype().isFloatingPoint() ? DType.FLOAT64 : DType.INT32;
    return StepScope.all(request, s -> List.of(s.run(request, s.as(a, wide))));
  }

  /**
   * {@return arithmetic on two arrays, of which the library promotes only some pairs}
   *
   * @param request the call
   */
  public static NDArray arithmetic(Request request) {
    // Nor does it broadcast bools.
    return haveOneDtype(request) && request.inputs().get(0).dtype() != DType.BOOL
        ? request.one()
        : Operands.common(request);
  }

  /**
   * {@return a comparison of two arrays, which the library wants in one dtype}
   *
   * @param request the call
   */
  public static NDArray comparison(Request request) {
    return haveOneDtype(request) || Operands.dtype(request) == DType.INT64
        ? Comparisons.ofArrays(request)
        : Operands.run(request, DType.FLOAT64, DType.FLOAT64);
  }

  /**
   * {@return the result of {@code flip}, whose operator takes no negative axis}
   *
   * @param request the call
   */
  public static NDArray flip(Request request) {
    Parameters p = new Parameters(request);
    NDArray a = request.inputs().get(0);
    if (!p.has("axis")) {
      return Operands.moved(request);
    }
    return StepScope.one(
        request,
        s -> {
          Call call = request.call(s, List.of(s.as(a, Promotion.carrier(a.dtype()))));
          call.putText("axis", LongStream.of(Axes.named(p, a.shape())).boxed().toList().toString());
          return s.as(call.one(), a.dtype());
        });
  }

  /**
   * {@return the result of {@code full}}
   *
   * @param request the call
   */
  public static NDArray full(Request request) {
    Parameters p = new Parameters(request);
    DType dtype = p.dtype(p.isInteger("value") ? DType.INT64 : DType.FLOAT32);
    Promotion.checkHeld("fillValue", p.number("value"), dtype);
    Shape shape = Shape.of(p.integers("shape"));
    return StepScope.one(request, s -> s.full(shape, p.number("value"), dtype));
  }

  private static boolean haveOneDtype(Request request) {
    return request.inputs().get(0).dtype() == request.inputs().get(1).dtype();
  }
}
