package dev.typedmx.internal.api.statistics;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.internal.api.Operators;
import dev.typedmx.internal.api.numpy.Conversions;
import dev.typedmx.internal.api.numpy.Operands;
import dev.typedmx.internal.api.steps.Axes;
import dev.typedmx.internal.api.steps.Parameters;
import dev.typedmx.internal.api.steps.Promotion;
import dev.typedmx.internal.api.steps.StepScope;
import dev.typedmx.internal.edge.NDArrays;
import dev.typedmx.internal.edge.Scopes;
import dev.typedmx.spi.Call;
import dev.typedmx.spi.Request;
import java.util.List;
import java.util.stream.LongStream;

/** Reductions whose operators compute in the input's dtype, or pass over NaN. */
public final class Reductions {
  // The library adds float32 in single precision, one after another, so longer sums drift.
  private static final long SHORT_SUM = 1024;

  private Reductions() {}

  /**
   * {@return a sum or a product}
   *
   * @param request the call
   */
  public static NDArray accumulate(Request request) {
    return Conversions.ofResult(request, Reductions::accumulated);
  }

  private static NDArray accumulated(Request given) {
    Request request = withoutIdleAxis(given);
    Parameters p = new Parameters(request);
    NDArray a = request.first();
    DType dtype = p.dtype(a.dtype().isFloatingPoint() ? a.dtype() : DType.INT64);
    DType working = dtype.isFloatingPoint() ? accumulator(p, a, dtype) : DType.INT64;
    // Only cumsum has a lone axis, and it takes no negative one.
    return a.dtype() == dtype && dtype == working && !p.isInteger("axis")
        ? request.one()
        : StepScope.one(request, s -> s.as(runIn(s, request, s.as(a, dtype), working), dtype));
  }

  /**
   * {@return a mean, a variance or a standard deviation}
   *
   * @param request the call
   */
  public static NDArray moment(Request request) {
    return Conversions.ofResult(request, Reductions::momentOf);
  }

  private static NDArray momentOf(Request request) {
    Parameters p = new Parameters(request);
    NDArray a = request.first();
    DType dtype = p.dtype(Promotion.real(a.dtype()));
    if (StepScope.isEmpty(a)) {
      return StepScope.one(
          request, s -> s.as(s.np.multiply(s.real(any(s, p, a)), Double.NaN), dtype));
    }
    if (request.operator() != Operators.OP_NPI_MEAN && a.shape().ndim() > 6) {
      return StepScope.one(request, s -> s.as(spread(s, request), dtype));
    }
    return a.dtype() == dtype
            && (dtype == DType.FLOAT64 || (dtype == DType.FLOAT32 && isShort(p, a)))
        ? request.one()
        : StepScope.one(request, s -> s.as(runIn(s, request, a, DType.FLOAT64), dtype));
  }

  /**
   * {@return the greatest or least element}
   *
   * @param request the call
   */
  public static NDArray extreme(Request request) {
    return Conversions.ofResult(request, Reductions::extremeOf);
  }

  private static NDArray extremeOf(Request request) {
    NDArray a = request.first();
    return a.dtype() == DType.UINT64
        ? StepScope.one(
            request, s -> OrderKeys.elements(s, s.run(request, OrderKeys.of(s, a)), a.dtype()))
        : Operands.common(request);
  }

  /**
   * {@return whether all elements are true, or any is}
   *
   * @param request the call
   */
  public static NDArray truth(Request request) {
    return request.first().dtype() == DType.UINT64
        ? Operands.moved(request)
        : Operands.common(request);
  }

  /**
   * {@return the position of the greatest or least element}
   *
   * @param request the call
   */
  public static NDArray position(Request request) {
    return Conversions.ofResult(request, Reductions::positionOf);
  }

  private static NDArray positionOf(Request given) {
    Request request = withoutIdleAxis(given);
    Parameters p = new Parameters(request);
    NDArray a = request.first();
    if (StepScope.isEmpty(a) && count(p, a.shape()) == 0) {
      throw new IllegalArgumentException(
          "There is no element to find in an array of shape " + a.shape());
    }
    if (a.dtype() == Promotion.indexable(a.dtype())
        && a.dtype() != DType.BOOL
        && request.out().isEmpty()
        && (!a.dtype().isFloatingPoint()
            || (!Scopes.isTracing(request.scope()) && NDArrays.isKnownFinite(a)))) {
      return request.one();
    }
    return StepScope.one(
        request,
        s -> {
          NDArray found = s.run(request, OrderKeys.of(s, a));
          if (!a.dtype().isFloatingPoint()) {
            return found;
          }
          NDArray isNan = s.np.isnan(a);
          return s.np.where(any(s, p, isNan), firstTrue(s, p, isNan), found);
        });
  }

  /**
   * {@return the result of {@code average}}
   *
   * @param request the call
   */
  public static NDArray average(Request request) {
    return StepScope.one(request, s -> weigh(s, request).get(0));
  }

  /**
   * {@return an average, and the sum of its weights}
   *
   * @param request the call
   */
  public static List<NDArray> averageAndWeight(Request request) {
    return StepScope.all(request, s -> weigh(s, request));
  }

  /**
   * {@return a variance or a standard deviation, in float64} Their operators have no gradient, and
   * keep six axes.
   *
   * @param s runs the steps
   * @param request the call
   */
  public static NDArray spread(StepScope s, Request request) {
    NDArray a = s.as(request.first(), DType.FLOAT64);
    Parameters p = new Parameters(request);
    NDArray mean =
        s.bare.npMean(a, o -> (p.has("axis") ? o.axis(p.integers("axis")) : o).keepdims(true));
    NDArray squares = s.np.square(s.np.subtract(a, mean));
    double freedom = (double) (count(p, a.shape()) - (p.has("ddof") ? p.integer("ddof") : 0));
    return rootIfAsked(s, request, s.np.divide(sum(s, p, squares), freedom));
  }

  /** A variance, or its root if the request is for a standard deviation. */
  static NDArray rootIfAsked(StepScope s, Request request, NDArray variance) {
    // The choice keeps the root's infinite slope at zero from reaching the elements.
    return request.operator() == Operators.OP_NPI_STD
        ? s.np.sqrt(s.np.where(s.np.equal(variance, 0), 0, variance))
        : variance;
  }

  /**
   * {@return an average, and the sum of its weights}
   *
   * @param s runs the steps
   * @param request the call
   */
  public static List<NDArray> weigh(StepScope s, Request request) {
    Parameters p = new Parameters(request);
    List<NDArray> inputs = s.as(request.inputs(), DType.FLOAT64);
    NDArray a = inputs.get(0);
    Shape shape = StepScope.unnotedShape(a);
    NDArray weights = inputs.size() == 1 ? s.np.onesLike(a) : inputs.get(1);
    if (!StepScope.unnotedShape(weights).equals(shape)) {
      int axis =
          p.has("axis") && p.integers("axis").length == 1
              ? Axes.of(p.integers("axis")[0], a.shape())
              : -1;
      if (axis < 0 || !StepScope.unnotedShape(weights).equals(Shape.of(shape.get(axis)))) {
        throw new IllegalArgumentException(
            "weights must have the shape "
                + a.shape()
                + ", or lie along the one axis given, but have "
                + weights.shape());
      }
      long[] line = LongStream.range(0, shape.ndim()).map(i -> i == axis ? -1 : 1).toArray();
      weights =
          s.keepsFree(a)
              ? s.broadcastLike(s.np.reshape(weights, Shape.of(line)), a)
              : s.np.broadcastTo(s.np.reshape(weights, Axes.only(axis, a.shape())), a.shape());
    }
    NDArray total = sum(s, p, weights);
    NDArray average = s.np.divide(sum(s, p, s.np.multiply(a, weights)), total);
    return s.as(List.of(average, total), Operands.realDtype(request));
  }

  /** NumPy lets most reductions name the axis 0 or -1 of an array that has none. */
  static Request withoutIdleAxis(Request request) {
    Parameters p = new Parameters(request);
    if (!p.has("axis") || request.first().shape().ndim() > 0) {
      return request;
    }
    long[] axes = p.integers("axis");
    return axes.length == 1 && (axes[0] == 0 || axes[0] == -1) ? request.without("axis") : request;
  }

  /** A sum over the axes of a call. */
  static NDArray sum(StepScope s, Parameters p, NDArray a) {
    return sum(s, p, a, keepsAxes(p));
  }

  static NDArray sum(StepScope s, Parameters p, NDArray a, boolean keepdims) {
    return s.np.sum(a, o -> (p.has("axis") ? o.axis(p.integers("axis")) : o).keepdims(keepdims));
  }

  private static boolean keepsAxes(Parameters p) {
    return p.flag("keepdims", false);
  }

  private static DType accumulator(Parameters p, NDArray a, DType dtype) {
    return isShort(p, a) ? Promotion.wide(dtype) : DType.FLOAT64;
  }

  private static boolean isShort(Parameters p, NDArray a) {
    Shape shape = StepScope.unnotedShape(a);
    return shape.size() <= SHORT_SUM || count(p, shape) <= SHORT_SUM;
  }

  /** How many elements go into each result. */
  static long count(Parameters p, Shape shape) {
    return p.has("axis")
        ? Shape.of(
                LongStream.of(p.integers("axis"))
                    .map(axis -> shape.get(Axes.of(axis, shape)))
                    .toArray())
            .size()
        : shape.size();
  }

  private static NDArray runIn(StepScope s, Request request, NDArray a, DType dtype) {
    NDArray cast = s.as(a, dtype);
    Call call = request.call(s, List.of(cast));
    Parameters p = new Parameters(request);
    if (p.has("dtype")) {
      call.putDType("dtype", dtype);
    }
    if (p.isInteger("axis")) {
      call.putLong("axis", Axes.of(p.integer("axis"), a.shape()));
    }
    return call.one();
  }

  private static NDArray any(StepScope s, Parameters p, NDArray a) {
    return s.bare.npAny(
        s.as(a, DType.BOOL),
        o -> (p.has("axis") ? o.axis(p.integers("axis")) : o).keepdims(keepsAxes(p)));
  }

  private static NDArray firstTrue(StepScope s, Parameters p, NDArray flags) {
    return s.bare.npArgmax(
        s.as(flags, DType.UINT8),
        o -> (p.has("axis") ? o.axis((int) p.integer("axis")) : o).keepdims(keepsAxes(p)));
  }
}
