package dev.typedmx.internal.api.linalg;

import static java.util.Objects.requireNonNullElse;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Scope;
import dev.typedmx.Shape;
import dev.typedmx.api.ops.NpLinalgNormOptions;
import dev.typedmx.internal.api.steps.Extents;
import dev.typedmx.internal.api.steps.StepScope;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Norms over some axes of an array. The library's own operator knows only a few of the orders. */
public final class Norms {
  private final StepScope s;
  private final NDArray x;
  private final long[] axes;
  private final boolean keepdims;

  private Norms(StepScope s, NDArray x, long[] axes, boolean keepdims) {
    this.s = s;
    this.x = x;
    this.axes = Extents.distinctAxes(x.shape(), axes);
    this.keepdims = keepdims;
  }

  public static NDArray norm(
      Scope scope,
      @Nullable NDArray out,
      NDArray x,
      long @Nullable [] axes,
      boolean keepdims,
      @Nullable NormOrder ord) {
    if (axes == null && ord == null) {
      return vectorNorm(scope, out, x, null, keepdims, 2);
    }
    long[] along = orAll(x, axes);
    NormOrder order = requireNonNullElse(ord, NormOrder.DEFAULT);
    return along.length == 1 && order.name() == null
        ? vectorNorm(scope, out, x, along, keepdims, requireNonNullElse(order.number(), 2.0))
        : matrixNorm(scope, out, x, along, keepdims, order);
  }

  public static NDArray matrixNorm(
      Scope scope,
      @Nullable NDArray out,
      NDArray x,
      long @Nullable [] axes,
      boolean keepdims,
      @Nullable NormOrder ord) {
    long[] along = axes == null ? new long[] {-2, -1} : axes;
    NormOrder order = requireNonNullElse(ord, NormOrder.DEFAULT);
    return StepScope.one(
        scope, List.of(x), out, s -> new Norms(s, x, along, keepdims).ofMatrices(order));
  }

  public static NDArray vectorNorm(
      Scope scope,
      @Nullable NDArray out,
      NDArray x,
      long @Nullable [] axes,
      boolean keepdims,
      double ord) {
    return StepScope.one(
        scope, List.of(x), out, s -> new Norms(s, x, orAll(x, axes), keepdims).ofVectors(ord));
  }

  private static long[] orAll(NDArray x, long @Nullable [] axes) {
    return axes == null ? LongStream.range(0, x.shape().ndim()).toArray() : axes;
  }

  private NDArray ofVectors(double ord) {
    if (s.keepsFree(x) && axes.length > 0) {
      NDArray norms = along(s.cast(x, DType.FLOAT64), ord, axes, true);
      return s.cast(keepdims ? norms : s.np.squeeze(norms, o -> o.axis(axes)), dtype());
    }
    long length =
        LongStream.of(axes).map(axis -> x.shape().get((int) axis)).reduce(1, (a, b) -> a * b);
    return measure(Shape.of(length), ord, rows -> along(rows, ord, new long[] {1}, false));
  }

  private NDArray ofMatrices(NormOrder order) {
    if (axes.length != 2) {
      throw new IllegalArgumentException(
          "This norm cannot be taken over %s axes of shape %s. Give axis two for matrices, or use vectorNorm."
              .formatted(axes.length, x.shape()));
    }

    if (order.number() == null) {
      return order.name() == NpLinalgNormOptions.Ord.NUC
          ? ofEach(1, stack -> sum(Matrices.spectrum(s, stack).s(), 1))
          : ofVectors(2);
    }
    double ord = order.number();
    double size = Math.abs(ord);
    if (size == 2) {
      return ofEach(ord, stack -> extreme(ord, Matrices.spectrum(s, stack).s()));
    }
    if (size != 1 && size != Double.POSITIVE_INFINITY) {
      throw new IllegalArgumentException(
          "A matrix has no norm of order "
              + ord
              + ". Use 1, 2, infinity, their negatives, or an Ord.");
    }
    int summed = size == 1 ? 1 : 2;
    return ofEach(ord, stack -> extreme(ord, sum(abs(stack), summed)));
  }

  /** Takes a norm of a stack of matrices. */
  private NDArray ofEach(double ord, UnaryOperator<NDArray> norm) {
    if (!s.keepsFree(x)) {
      return measure(
          Shape.of(x.shape().get((int) axes[0]), x.shape().get((int) axes[1])), ord, norm);
    }
    Matrices matrices = new Matrices(SquareSystems.toEnd(s, x, axes));
    NDArray norms = matrices.unstack(s, norm.apply(matrices.stack(s, DType.FLOAT64)));
    for (long axis : keepdims ? LongStream.of(axes).sorted().toArray() : new long[0]) {
      norms = s.np.expandDims(norms, (int) axis);
    }
    return s.cast(norms, dtype());
  }

  /** Applies a norm to a stack of the items that the axes hold, and shapes its results. */
  private NDArray measure(Shape item, double ord, UnaryOperator<NDArray> norm) {
    long[] extents = x.shape().toArray();
    LongStream.of(axes).forEach(axis -> extents[(int) axis] = keepdims ? 1 : -1);
    Shape shape = Shape.of(LongStream.of(extents).filter(extent -> extent >= 0).toArray());
    DType dtype = dtype();
    if (x.shape().size() == 0) {
      if (ord < 0 && shape.size() > 0) {
        throw new IllegalArgumentException("A norm of negative order needs elements to measure");
      }
      return s.zeros(shape, dtype);
    }
    // The library adds float32 in single precision, so a long sum would drift.
    NDArray moved = SquareSystems.toEnd(s, s.cast(x, DType.FLOAT64), axes);
    NDArray stack = s.reshape(moved, Extents.append(Shape.of(shape.size()), item.toArray()));
    return s.cast(s.reshape(norm.apply(stack), shape), dtype);
  }

  private DType dtype() {
    return x.dtype().isFloatingPoint() ? x.dtype() : DType.FLOAT64;
  }

  private NDArray along(NDArray a, double ord, long[] over, boolean kept) {
    UnaryOperator<NDArray> sum = terms -> s.nd.sum(terms, o -> o.axis(over).keepdims(kept));
    if (ord == 2) {
      return s.np.sqrt(flatAtZero(sum.apply(s.bare.npSquare(a))));
    }
    if (ord == 1) {
      return sum.apply(abs(a));
    }
    if (ord == 0) {
      return sum.apply(s.nd.notEqual(a, 0));
    }
    if (Double.isInfinite(ord)) {
      return ord > 0
          ? s.nd.max(abs(a), o -> o.axis(over).keepdims(kept))
          : s.nd.min(abs(a), o -> o.axis(over).keepdims(kept));
    }
    return power(sum.apply(power(abs(a), ord)), 1 / ord);
  }

  private NDArray sum(NDArray a, int axis) {
    return s.nd.sum(a, o -> o.axis(axis));
  }

  /** The largest of each row, or for a negative order the smallest. */
  private NDArray extreme(double ord, NDArray rows) {
    return ord > 0 ? s.nd.max(rows, o -> o.axis(1)) : s.nd.min(rows, o -> o.axis(1));
  }

  private NDArray abs(NDArray a) {
    return s.bare.npAbsolute(a);
  }

  private NDArray power(NDArray a, double exponent) {
    return s.bare.npPower(flatAtZero(a), s.number(exponent, a.dtype()));
  }

  /** The same values. No gradient passes back through a zero, where a root's slope is infinite. */
  private NDArray flatAtZero(NDArray a) {
    return s.nd.where(a, a, s.nd.zerosLike(a));
  }
}
