package dev.typedmx.internal.api.numpy;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.spi.Call;
import dev.typedmx.spi.Request;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Mends what the operators of 1.9 get wrong or refuse, and those of 2.0 do not. */
public final class OlderKernels {
  private OlderKernels() {}

  /**
   * {@return arithmetic on two arrays, of which the library promotes only some pairs}
   *
   * @param request the call
   */
  public static NDArray arithmetic(Request request) {
    // Nor does it broadcast bools.
    return haveOneDtype(request) && request.inputs().get(0).dtype() != DType.BOOL
        ? Operands.direct(request)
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
          call.putText("axis", LongStream.of(axes(p, a.shape())).boxed().toList().toString());
          return s.as(call.one(), a.dtype());
        });
  }

  /**
   * {@return a sum or a product} Of no elements, the library's fails or is always 0.
   *
   * @param request the call
   */
  public static NDArray accumulate(Request request) {
    NDArray a = request.inputs().get(0);
    if (a.shape().size() > 0) {
      return Reductions.accumulate(request);
    }
    Parameters p = new Parameters(request);
    DType dtype = p.dtype(a.dtype().isFloatingPoint() ? a.dtype() : DType.INT64);
    long identity = request.operator().name().equals("_npi_sum") ? 0 : 1;
    return StepScope.one(request, s -> s.full(reduced(p, a.shape()), identity, dtype));
  }

  private static Shape reduced(Parameters p, Shape shape) {
    List<Long> axes = LongStream.of(axes(p, shape)).boxed().toList();
    return Shape.of(
        IntStream.range(0, shape.ndim())
            .filter(axis -> p.flag("keepdims", false) || !axes.contains((long) axis))
            .mapToLong(axis -> axes.contains((long) axis) ? 1 : shape.get(axis))
            .toArray());
  }

  /** The call's axes, counted from the start. Without any, it means them all. */
  private static long[] axes(Parameters p, Shape shape) {
    if (!p.has("axis")) {
      return LongStream.range(0, shape.ndim()).toArray();
    }
    long[] axes = LongStream.of(p.integers("axis")).map(axis -> Axes.of(axis, shape)).toArray();
    if (LongStream.of(axes).distinct().count() < axes.length) {
      throw new IllegalArgumentException("An axis is given twice in " + p.text("axis", ""));
    }
    return axes;
  }

  private static boolean haveOneDtype(Request request) {
    return request.inputs().get(0).dtype() == request.inputs().get(1).dtype();
  }
}
