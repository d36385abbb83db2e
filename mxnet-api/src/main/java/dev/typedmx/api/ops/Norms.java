package dev.typedmx.api.ops;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.internal.api.Extents;
import dev.typedmx.internal.api.OperatorChain;
import java.util.Arrays;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Norms over some axes of an array. The library's own operator knows only a few of the orders. */
final class Norms {
  private final OperatorChain chain;
  private final NDArray x;
  private final long[] axes;
  private final boolean keepdims;

  private Norms(OperatorChain chain, NDArray x, long[] axes, boolean keepdims) {
    this.chain = chain;
    this.x = x;
    this.axes = distinctAxes(x.shape(), axes);
    this.keepdims = keepdims;
  }

  /** The axes, counted from the front. */
  static long[] distinctAxes(Shape shape, long[] axes) {
    int ndim = shape.ndim();
    long[] counted = LongStream.of(axes).map(axis -> axis < 0 ? axis + ndim : axis).toArray();
    if (LongStream.of(counted).filter(a -> a >= 0 && a < ndim).distinct().count() != axes.length) {
      throw new IllegalArgumentException(
          Arrays.toString(axes) + " are not distinct axes of shape " + shape);
    }
    return counted;
  }

  static NDArray norm(OperatorChain chain, NDArray x, NpLinalgNormOptions chosen) {
    Norms norms = new Norms(chain, x, orAll(x, chosen.axis), chosen.keepdims);
    if (chosen.axis == null && chosen.order == null && chosen.named == null) {
      return norms.ofVectors(2);
    }
    if (norms.axes.length == 1 && chosen.named == null) {
      return norms.ofVectors(chosen.order == null ? 2 : chosen.order);
    }
    return norms.ofMatrices(chosen);
  }

  static NDArray matrixNorm(OperatorChain chain, NDArray x, NpLinalgNormOptions chosen) {
    long[] axes = chosen.axis == null ? new long[] {-2, -1} : chosen.axis;
    return new Norms(chain, x, axes, chosen.keepdims).ofMatrices(chosen);
  }

  static NDArray vectorNorm(OperatorChain chain, NDArray x, NpLinalgVectorNormOptions chosen) {
    return new Norms(chain, x, orAll(x, chosen.axis), chosen.keepdims).ofVectors(chosen.ord);
  }

  private static long[] orAll(NDArray x, long @Nullable [] axes) {
    return axes == null ? LongStream.range(0, x.shape().ndim()).toArray() : axes;
  }

  private NDArray ofVectors(double ord) {
    long length =
        LongStream.of(axes).map(axis -> x.shape().get((int) axis)).reduce(1, (a, b) -> a * b);
    return measure(Shape.of(length), ord, rows -> vectorNorm(rows, ord));
  }

  private NDArray ofMatrices(NpLinalgNormOptions chosen) {
    if (axes.length != 2) {
      throw new IllegalArgumentException(
          "This norm cannot be taken over %s axes of shape %s. Give axis two for matrices, or use vectorNorm."
              .formatted(axes.length, x.shape()));
    }
    Shape item = Shape.of(x.shape().get((int) axes[0]), x.shape().get((int) axes[1]));
    if (chosen.order == null) {
      return chosen.named == NpLinalgNormOptions.Ord.NUC
          ? measure(item, 1, stack -> reduce("sum", Matrices.svd(chain, stack).s(), 1))
          : ofVectors(2);
    }
    double ord = chosen.order;
    double size = Math.abs(ord);
    String extreme = ord > 0 ? "max" : "min";
    if (size == 2) {
      return measure(item, ord, stack -> reduce(extreme, Matrices.svd(chain, stack).s(), 1));
    }
    if (size != 1 && size != Double.POSITIVE_INFINITY) {
      throw new IllegalArgumentException(
          "A matrix has no norm of order "
              + ord
              + ". Use 1, 2, infinity, their negatives, or an Ord.");
    }
    int summed = size == 1 ? 1 : 2;
    return measure(item, ord, stack -> reduce(extreme, reduce("sum", abs(stack), summed), 1));
  }

  /** Applies a norm to a stack of the items that the axes hold, and shapes its results. */
  private NDArray measure(Shape item, double ord, UnaryOperator<NDArray> norm) {
    long[] extents = x.shape().toArray();
    LongStream.of(axes).forEach(axis -> extents[(int) axis] = keepdims ? 1 : -1);
    Shape shape = Shape.of(LongStream.of(extents).filter(extent -> extent >= 0).toArray());
    DType dtype = x.dtype().isFloatingPoint() ? x.dtype() : DType.FLOAT64;
    if (x.shape().size() == 0) {
      if (ord < 0 && shape.size() > 0) {
        throw new IllegalArgumentException("A norm of negative order needs elements to measure");
      }
      return chain.zeros(shape, dtype);
    }
    NDArray moved = SquareSystems.toEnd(chain, chain.cast(x, Matrices.precision(x)), axes);
    NDArray stack = chain.reshape(moved, Extents.append(Shape.of(shape.size()), item.toArray()));
    return chain.cast(chain.reshape(norm.apply(stack), shape), dtype);
  }

  private NDArray vectorNorm(NDArray rows, double ord) {
    if (ord == 2) {
      return chain.run("_npi_sqrt", reduce("sum", chain.run("_npi_square", rows), 1));
    }
    if (ord == 1) {
      return reduce("sum", abs(rows), 1);
    }
    if (ord == 0) {
      return reduce("sum", chain.run("_not_equal_scalar", Map.of("scalar", "0"), rows), 1);
    }
    if (Double.isInfinite(ord)) {
      return reduce(ord > 0 ? "max" : "min", abs(rows), 1);
    }
    return power(reduce("sum", power(abs(rows), ord), 1), 1 / ord);
  }

  private NDArray reduce(String op, NDArray a, int axis) {
    return chain.run(op, Map.of("axis", Integer.toString(axis)), a);
  }

  private NDArray abs(NDArray a) {
    return chain.run("_npi_absolute", a);
  }

  private NDArray power(NDArray a, double exponent) {
    return chain.run("_npi_power", a, chain.number(exponent, a.dtype()));
  }
}
