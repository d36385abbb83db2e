package dev.typedmx.internal.api.numpy;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Scope;
import dev.typedmx.Shape;
import dev.typedmx.api.ops.Np;
import dev.typedmx.internal.api.steps.Extents;
import dev.typedmx.internal.api.steps.FreeAxes;
import dev.typedmx.internal.api.steps.Parameters;
import dev.typedmx.internal.api.steps.Promotion;
import dev.typedmx.internal.api.steps.StepScope;
import dev.typedmx.internal.api.steps.ValueChecks;
import dev.typedmx.spi.Call;
import dev.typedmx.spi.Request;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Sums of products. The library has them for float32 and float64 alone. */
public final class Products {
  private static final double EXACT_LIMIT = 0x1p53;

  private Products() {}

  /**
   * {@return the result of {@code dot} or {@code matmul}}
   *
   * @param request the call
   */
  public static NDArray product(Request request) {
    DType dtype = Promotion.of(request.inputs());
    if (dtype.isFloatingPoint()) {
      return Operands.run(request, Promotion.wide(dtype), dtype);
    }
    return StepScope.one(
        request,
        s -> {
          List<NDArray> factors = s.as(request.inputs(), DType.FLOAT64);
          NDArray result = request.call(s, factors).one();
          return s.as(s.as(exact(s, factors.get(0), factors.get(1), result), DType.INT64), dtype);
        });
  }

  /**
   * {@return the result of {@code matmul}}
   *
   * @param request the call
   */
  public static NDArray matmul(Request request) {
    NDArray a = request.inputs().get(0);
    NDArray b = request.inputs().get(1);
    int ndim = Math.max(StepScope.unnotedShape(a).ndim(), StepScope.unnotedShape(b).ndim());
    return ndim > StepScope.MAX_KERNEL_AXES
        ? StepScope.one(request, s -> inOneBatch(s, a, b))
        : product(request);
  }

  /** The library broadcasts on five axes at most, so these operands are given three. */
  private static NDArray inOneBatch(StepScope s, NDArray a, NDArray b) {
    if (a.shape().ndim() == 1) {
      return s.np.squeeze(inOneBatch(s, s.np.expandDims(a, 0), b), o -> o.axis(-2));
    }
    if (b.shape().ndim() == 1) {
      return s.np.squeeze(inOneBatch(s, a, s.np.expandDims(b, 1)), o -> o.axis(-1));
    }
    if (s.keepsFree(a) && s.keepsFree(b)) {
      NDArray left = FreeAxes.inSharedBatch(s, a, b);
      NDArray right = FreeAxes.inSharedBatch(s, b, a);
      int axes = left.shape().ndim() - 2;
      NDArray stacked =
          s.np.matmul(FreeAxes.merge(s, left, 0, axes), FreeAxes.merge(s, right, 0, axes));
      return FreeAxes.unmerge(s, stacked, left, axes);
    }
    Shape batch =
        Extents.broadcast(batchOf(a), batchOf(b))
            .orElseThrow(
                () ->
                    new IllegalArgumentException(
                        "matmul cannot broadcast the shapes " + a.shape() + " and " + b.shape()));
    NDArray products = s.np.matmul(stack(s, a, batch), stack(s, b, batch));
    return s.np.reshape(products, Extents.append(batch, a.shape().get(-2), b.shape().get(-1)));
  }

  private static Shape batchOf(NDArray matrices) {
    Shape shape = matrices.shape();
    if (shape.ndim() < 2) {
      throw new IllegalArgumentException(
          "matmul needs matrices, with at least two axes, but got shape " + shape);
    }
    return Extents.between(shape, 0, shape.ndim() - 2);
  }

  private static NDArray stack(StepScope s, NDArray matrices, Shape batch) {
    Shape own = batchOf(matrices);
    NDArray places = s.np.reshape(s.np.arange(own.size()), own);
    NDArray repeated = s.np.broadcastArrays(List.of(places, s.np.zeros(batch))).get(0);
    Shape flat = Shape.of(own.size(), matrices.shape().get(-2), matrices.shape().get(-1));
    return s.np.take(s.np.reshape(matrices, flat), s.np.ravel(repeated), o -> o.axis(0));
  }

  /**
   * {@return the result of {@code tensordot}} The library trusts its axes.
   *
   * @param request the call
   */
  public static NDArray tensordot(Request request) {
    Parameters p = new Parameters(request);
    Shape a = request.inputs().get(0).shape();
    Shape b = request.inputs().get(1).shape();
    if (!p.has("axes")) {
      Extents.distinctAxes(a, p.integers("a_axes_summed"));
      Extents.distinctAxes(b, p.integers("b_axes_summed"));
    } else if (p.integer("axes") < 0 || p.integer("axes") > Math.min(a.ndim(), b.ndim())) {
      throw new IllegalArgumentException(
          "Cannot sum over " + p.integer("axes") + " axes of the shapes " + a + " and " + b);
    }
    return product(request);
  }

  /**
   * {@return the result of {@code vdot}}
   *
   * @param request the call
   */
  public static NDArray vdot(Request request) {
    List<NDArray> in = request.inputs();
    return StepScope.one(request, s -> s.np.dot(s.np.ravel(in.get(0)), s.np.ravel(in.get(1))));
  }

  /**
   * {@return the result of {@code inner}}
   *
   * @param request the call
   */
  public static NDArray inner(Request request) {
    NDArray a = request.inputs().get(0);
    NDArray b = request.inputs().get(1);
    long[] last = {-1};
    return StepScope.one(
        request,
        s ->
            a.shape().ndim() == 0 || b.shape().ndim() == 0
                ? s.np.multiply(a, b)
                : s.np.tensordot(a, b, last, last));
  }

  /**
   * {@return the result of {@code outer}}
   *
   * @param request the call
   */
  public static NDArray outer(Request request) {
    List<NDArray> in = request.inputs();
    return StepScope.one(
        request,
        s -> s.np.multiply(s.np.expandDims(s.np.ravel(in.get(0)), 1), s.np.ravel(in.get(1))));
  }

  /** The body of {@code cross}. */
  public static NDArray cross(
      Scope scope,
      @Nullable NDArray out,
      NDArray a,
      NDArray b,
      int axisa,
      int axisb,
      int axisc,
      @Nullable Integer axis) {
    int[] axes = axis == null ? new int[] {axisa, axisb, axisc} : new int[] {axis, axis, axis};
    return StepScope.one(scope, List.of(a, b), out, s -> cross(s, List.of(a, b), axes));
  }

  /** The axes are those of the vectors in each input, and in the result. */
  public static NDArray cross(StepScope s, List<NDArray> inputs, int[] axes) {
    Np np = s.np;
    NDArray a = np.moveaxis(inputs.get(0), axes[0], -1);
    NDArray b = np.moveaxis(inputs.get(1), axes[1], -1);
    NDArray c = np.subtract(terms(s, a, b, 1, 2), terms(s, a, b, 2, 1));
    return a.shape().get(-1) == 2 && b.shape().get(-1) == 2
        ? np.take(c, s.constant(2L, DType.INT64), o -> o.axis(-1))
        : np.moveaxis(c, -1, axes[2]);
  }

  /**
   * {@return the result of {@code einsum}}
   *
   * @param request the call
   */
  public static NDArray einsum(Request request) {
    DType dtype = Promotion.of(request.inputs());
    DType working = dtype.isFloatingPoint() ? Promotion.wide(dtype) : DType.INT64;
    boolean optimize = dtype.isFloatingPoint() && new Parameters(request).flag("optimize", false);
    return StepScope.one(
        request,
        s -> {
          Call call = request.call(s, s.as(request.inputs(), working));
          call.putLong("optimize", optimize ? 1 : 0);
          return s.as(call.one(), dtype);
        });
  }

  /**
   * The products of three components of each vector, starting from these. Where one lacks a third,
   * both factors are zero, so that the other's infinity makes no NaN.
   */
  private static NDArray terms(StepScope s, NDArray a, NDArray b, long firstOfA, long firstOfB) {
    long[] left = new long[3];
    long[] right = new long[3];
    for (int i = 0; i < 3; i++) {
      left[i] = (firstOfA + i) % 3;
      right[i] = (firstOfB + i) % 3;
      if (left[i] >= length(a) || right[i] >= length(b)) {
        left[i] = length(a);
        right[i] = length(b);
      }
    }
    return s.np.multiply(components(s, a, left), components(s, b, right));
  }

  /** The place just past the end gives zero. */
  private static NDArray components(StepScope s, NDArray vectors, long[] places) {
    int last = vectors.shape().ndim() - 1;
    long[][] widths = new long[last + 1][2];
    widths[last][1] = LongStream.of(places).anyMatch(i -> i == length(vectors)) ? 1 : 0;
    return s.take(s.np.pad(vectors, widths), places, last);
  }

  private static long length(NDArray vectors) {
    long length = vectors.shape().get(-1);
    if (length != 2 && length != 3) {
      throw new IllegalArgumentException(
          "A cross product needs vectors of length 2 or 3, not " + length);
    }
    return length;
  }

  private static NDArray exact(StepScope s, NDArray a, NDArray b, NDArray result) {
    if (StepScope.isEmpty(a) || StepScope.isEmpty(b)) {
      return result;
    }
    Np np = s.np;
    UnaryOperator<NDArray> size = x -> s.as(s.nd.sizeArray(x), DType.FLOAT64);
    // No sum has more terms than this.
    NDArray terms =
        np.sqrt(np.divide(np.multiply(size.apply(a), size.apply(b)), size.apply(result)));
    NDArray bound = np.multiply(np.multiply(np.max(np.abs(a)), np.max(np.abs(b))), terms);
    return ValueChecks.provided(
        s,
        result,
        np.lessEqual(bound, EXACT_LIMIT),
        "These integers are too large to multiply exactly in float64. einsum computes in int64.");
  }
}
