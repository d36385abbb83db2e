package dev.typedmx.internal.api.statistics;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Scope;
import dev.typedmx.Shape;
import dev.typedmx.api.ops.Internal;
import dev.typedmx.internal.api.steps.Along;
import dev.typedmx.internal.api.steps.Axes;
import dev.typedmx.internal.api.steps.ExactNumbers;
import dev.typedmx.internal.api.steps.NumberOrArray;
import dev.typedmx.internal.api.steps.Parameters;
import dev.typedmx.internal.api.steps.Promotion;
import dev.typedmx.internal.api.steps.StepScope;
import dev.typedmx.spi.Request;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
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
    if (n == 1 && prepend == null && append == null && out == null && suitsKernel(a)) {
      return Internal.on(scope).npDiff(a, o -> o.axis(axis));
    }
    return StepScope.one(
        scope, List.of(a), out, s -> differences(s, extended(s, along, prepend, append), n));
  }

  /**
   * {@return the result of {@code ediff1d}}
   *
   * @param request the call
   */
  public static NDArray ediff1d(Request request) {
    List<NDArray> inputs = request.inputs();
    DType dtype = inputs.get(0).dtype();
    ExactNumbers.check(request, dtype);
    Parameters p = new Parameters(request);
    return StepScope.one(
        request,
        s -> {
          List<NDArray> parts = new ArrayList<>();
          flatEnd(s, p, "to_begin", inputs.get(Math.min(1, inputs.size() - 1)), dtype)
              .ifPresent(parts::add);
          parts.add(s.np.diff(s.np.ravel(inputs.get(0))));
          flatEnd(s, p, "to_end", inputs.get(inputs.size() - 1), dtype).ifPresent(parts::add);
          return parts.size() == 1 ? parts.get(0) : s.np.concatenate(parts);
        });
  }

  /** One end of {@code ediff1d}, which is the input only if a flag says so. */
  private static Optional<NDArray> flatEnd(
      StepScope s, Parameters p, String end, NDArray input, DType dtype) {
    if (p.flag(end + "_arr_given", false)) {
      if (input.dtype().isFloatingPoint() && !dtype.isFloatingPoint()) {
        throw new IllegalArgumentException(
            "An array of %s cannot have ends of %s. Use cast first."
                .formatted(dtype.numpyName(), input.dtype().numpyName()));
      }
      return Optional.of(s.np.ravel(s.as(input, dtype)));
    }
    if (!p.has(end + "_scalar")) {
      return Optional.empty();
    }
    DType wide = dtype.isFloatingPoint() ? dtype : DType.INT64;
    return Optional.of(s.as(s.full(Shape.of(1), p.number(end + "_scalar"), wide), dtype));
  }

  private static boolean suitsKernel(NDArray a) {
    return a.dtype() == Promotion.carrier(a.dtype())
        && a.shape().ndim() <= StepScope.MAX_KERNEL_AXES;
  }

  private static NDArray differences(StepScope s, Along along, int n) {
    DType dtype = along.array().dtype();
    DType working = dtype == DType.BOOL ? DType.INT64 : Promotion.carrier(dtype);
    NDArray result =
        new Along(s.as(along.array(), working), along.axis())
            .onFewAxes(s, few -> repeated(s, few, n));
    // A difference of bools is odd just where an odd number of them are true.
    return s.as(dtype == DType.BOOL ? s.np.bitwiseAnd(result, 1) : result, dtype);
  }

  /** The library's own n weighs the elements by binomials, which overflow and lose digits. */
  private static NDArray repeated(StepScope s, Along along, int n) {
    boolean leavesSome = n < StepScope.unnotedShape(along.array()).get(along.axis());
    long times = leavesSome ? n : along.extent();
    NDArray result = s.bare.npDiff(along.array(), o -> o.axis(along.axis()));
    for (long done = 1; done < times; done++) {
      try (NDArray earlier = result) {
        result = s.bare.npDiff(earlier, o -> o.axis(along.axis()));
      }
    }
    return result;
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
