package dev.typedmx.internal.api.statistics;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.internal.api.steps.Axes;
import dev.typedmx.internal.api.steps.Parameters;
import dev.typedmx.internal.api.steps.StepScope;
import dev.typedmx.spi.Request;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Sums and products of no elements, which 1.9 gets wrong. */
public final class EmptyTotals {
  private EmptyTotals() {}

  /**
   * {@return a sum}
   *
   * @param request the call
   */
  public static NDArray sum(Request request) {
    return accumulate(request, 0);
  }

  /**
   * {@return a product}
   *
   * @param request the call
   */
  public static NDArray product(Request request) {
    return accumulate(request, 1);
  }

  private static NDArray accumulate(Request request, long identity) {
    NDArray a = request.inputs().get(0);
    if (a.shape().size() > 0) {
      return Reductions.accumulate(request);
    }
    Parameters p = new Parameters(request);
    DType dtype = p.dtype(a.dtype().isFloatingPoint() ? a.dtype() : DType.INT64);
    return StepScope.one(request, s -> s.full(reduced(p, a.shape()), identity, dtype));
  }

  private static Shape reduced(Parameters p, Shape shape) {
    List<Long> axes = LongStream.of(Axes.named(p, shape)).boxed().toList();
    return Shape.of(
        IntStream.range(0, shape.ndim())
            .filter(axis -> p.flag("keepdims", false) || !axes.contains((long) axis))
            .mapToLong(axis -> axes.contains((long) axis) ? 1 : shape.get(axis))
            .toArray());
  }
}
