package dev.typedmx.internal.api.linalg;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.ops.NpLinalgNormOptions;
import dev.typedmx.internal.api.OperatorChain;
import dev.typedmx.internal.api.steps.Extents;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Norms over some axes of an array. The library's own operator knows only a few of the orders. */
public final class Norms {
  private final OperatorChain chain;
  private final NDArray x;
  private final long[] axes;
  private final boolean keepdims;

  private Norms(OperatorChain chain, NDArray x, long[] axes, boolean keepdims) {
    this.chain = chain;
    this.x = x;
    this.axes = Extents.distinctAxes(x.shape(), axes);
    this.keepdims = keepdims;
  }

  /**
   * {@return norms of vectors or of matrices, as the axes say}
   *
   * @param chain runs the steps
   * @param x the array
   * @param request the order and the axes
   */
  public static NDArray norm(OperatorChain chain, NDArray x, NormRequest request) {
    Norms norms = new Norms(chain, x, orAll(x, request.axes()), request.keepdims());
    if (request.axes() == null && request.order() == null && request.named() == null) {
      return norms.ofVectors(2);
    }
    if (norms.axes.length == 1 && request.named() == null) {
      return norms.ofVectors(request.order() == null ? 2 : request.order());
    }
    return norms.ofMatrices(request);
  }

  /**
   * {@return norms of matrices, by default on the last two axes}
   *
   * @param chain runs the steps
   * @param x the array
   * @param request the order and the axes
   */
  public static NDArray matrixNorm(OperatorChain chain, NDArray x, NormRequest request) {
    long[] axes = request.axes() == null ? new long[] {-2, -1} : request.axes();
    return new Norms(chain, x, axes, request.keepdims()).ofMatrices(request);
  }

  /**
   * {@return norms of vectors}
   *
   * @param chain runs the steps
   * @param x the array
   * @param ord the order
   * @param axes the axes that make up a vector, or null for all
   * @param keepdims whether they stay, with an extent of 1
   */
  public static NDArray vectorNorm(
      OperatorChain chain, NDArray x, double ord, long @Nullable [] axes, boolean keepdims) {
    return new Norms(chain, x, orAll(x, axes), keepdims).ofVectors(ord);
  }

  private static long[] orAll(NDArray x, long @Nullable [] axes) {
    return axes == null ? LongStream.range(0, x.shape().ndim()).toArray() : axes;
  }

  private NDArray ofVectors(double ord) {
    long length =
        LongStream.of(axes).map(axis -> x.shape().get((int) axis)).reduce(1, (a, b) -> a * b);
    return measure(Shape.of(length), ord, rows -> vectorNorm(rows, ord));
  }

  private NDArray ofMatrices(NormRequest request) {
    if (axes.length != 2) {
      throw new IllegalArgumentException(
          "This norm cannot be taken over %s axes of shape %s. Give axis two for matrices, or use vectorNorm."
              .formatted(axes.length, x.shape()));
    }
    Shape item = Shape.of(x.shape().get((int) axes[0]), x.shape().get((int) axes[1]));
    if (request.order() == null) {
      return request.named() == NpLinalgNormOptions.Ord.NUC
          ? measure(item, 1, stack -> reduce("sum", Matrices.svd(chain, stack).s(), 1))
          : ofVectors(2);
    }
    double ord = request.order();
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
    // The library adds float32 in single precision, so a long sum would drift.
    NDArray moved = SquareSystems.toEnd(chain, chain.cast(x, DType.FLOAT64), axes);
    NDArray stack = chain.reshape(moved, Extents.append(Shape.of(shape.size()), item.toArray()));
    return chain.cast(chain.reshape(norm.apply(stack), shape), dtype);
  }

  private NDArray vectorNorm(NDArray rows, double ord) {
    if (ord == 2) {
      return chain.run("_npi_sqrt", flatAtZero(reduce("sum", chain.run("_npi_square", rows), 1)));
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
    return chain.run("_npi_power", flatAtZero(a), chain.number(exponent, a.dtype()));
  }

  /** The same values. No gradient passes back through a zero, where a root's slope is infinite. */
  private NDArray flatAtZero(NDArray a) {
    return chain.run("where", a, a, chain.run("zeros_like", a));
  }
}
