package dev.typedmx.internal.api.statistics;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Scope;
import dev.typedmx.Shape;
import dev.typedmx.api.ops.Internal;
import dev.typedmx.internal.api.steps.Along;
import dev.typedmx.internal.api.steps.Axes;
import dev.typedmx.internal.api.steps.NumberOrArray;
import dev.typedmx.internal.api.steps.Promotion;
import dev.typedmx.internal.api.steps.StepScope;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Differences between neighbours. */
public final class Differences {
  private Differences() {}

  /** The body of {@code diff}. */
  public static NDArray diff(
      Scope scope,
      @Nullable NDArray out,
      NDArray a,
      int n,
      int axis,
      @Nullable NumberOrArray prepend,
      @Nullable NumberOrArray append) {
    if (n < 0) {
      throw new IllegalArgumentException("n cannot be negative: " + n);
    }
    if (n == 0) {
      return StepScope.one(scope, List.of(a), out, s -> a);
    }
    Along along = new Along(a, Axes.of(axis, a.shape()));
    if (prepend == null && append == null && out == null && suitsKernel(a)) {
      return Internal.on(scope).npDiff(a, o -> o.n(n).axis(axis));
    }
    return StepScope.one(
        scope, List.of(a), out, s -> differences(s, extended(s, along, prepend, append), n));
  }

  private static boolean suitsKernel(NDArray a) {
    return a.dtype() == Promotion.carrier(a.dtype())
        && a.shape().ndim() <= StepScope.MAX_KERNEL_AXES;
  }

  private static NDArray differences(StepScope s, Along along, int n) {
    DType dtype = along.array().dtype();
    DType working = dtype == DType.BOOL ? DType.INT64 : Promotion.carrier(dtype);
    NDArray result =
        along.onFewAxes(
            s, few -> s.bare.npDiff(s.as(few.array(), working), o -> o.n(n).axis(few.axis())));
    // A difference of bools is odd just where an odd number of them are true.
    return s.as(dtype == DType.BOOL ? s.np.bitwiseAnd(result, 1) : result, dtype);
  }

  private static Along extended(
      StepScope s, Along along, @Nullable NumberOrArray prepend, @Nullable NumberOrArray append) {
    if (prepend == null && append == null) {
      return along;
    }
    DType dtype = beside(beside(along.array().dtype(), prepend), append);
    List<NDArray> parts = new ArrayList<>(List.of(along.array()));
    if (prepend != null) {
      parts.add(0, end(s, along, "prepend", prepend.in(s, dtype)));
    }
    if (append != null) {
      parts.add(end(s, along, "append", append.in(s, dtype)));
    }
    return new Along(s.np.concatenate(parts, o -> o.axis(along.axis())), along.axis());
  }

  /** NumPy makes an array of a number, so integers widen whatever its value. */
  private static DType beside(DType dtype, @Nullable NumberOrArray end) {
    if (end == null) {
      return dtype;
    }
    NDArray array = end.array();
    if (array != null) {
      return Promotion.of(dtype, array.dtype());
    }
    return dtype.isFloatingPoint()
        ? dtype
        : Promotion.of(dtype, end.number() instanceof Long ? DType.INT64 : DType.FLOAT64);
  }

  private static NDArray end(StepScope s, Along along, String name, NDArray values) {
    Shape shape = StepScope.unnotedShape(values);
    if (shape.ndim() == 0) {
      return along.slab(s, values, 1);
    }
    Shape own = StepScope.unnotedShape(along.array());
    if (shape.ndim() != own.ndim()
        || !Arrays.equals(Axes.replacing(shape, along.axis()), Axes.replacing(own, along.axis()))) {
      throw new IllegalArgumentException(
          "%s must be one value, or differ from the shape %s only on axis %s, but has shape %s"
              .formatted(name, own, along.axis(), shape));
    }
    return values;
  }
}
