package dev.typedmx.internal.api.numpy;

import dev.typedmx.NDArray;
import dev.typedmx.Scope;
import dev.typedmx.Shape;
import dev.typedmx.internal.api.steps.Parameters;
import dev.typedmx.internal.api.steps.StepScope;
import dev.typedmx.spi.Call;
import dev.typedmx.spi.Request;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * The arguments {@code order}, {@code shape} and {@code axis}, where they only lay a result out.
 */
public final class Layouts {
  static final String ORDER = "order";
  private static final String SHAPE = "shape";

  private Layouts() {}

  /**
   * {@return a new array, whose order in memory no caller can tell}
   *
   * @param request the call
   * @param body answers a call that names no order
   */
  public static NDArray byRows(Request request, Function<Request, NDArray> body) {
    return body.apply(request.parameter(ORDER) == null ? request : request.without(ORDER));
  }

  /**
   * {@return an array in another shape, filled by rows or by columns}
   *
   * @param request the call
   * @param body reshapes by rows
   */
  public static NDArray inOrder(Request request, Function<Request, NDArray> body) {
    if (!isByColumns(request)) {
      return byRows(request, body);
    }
    return StepScope.one(
        request,
        s -> {
          Call call =
              request.without(ORDER).call(s, List.of(s.np.transpose(request.inputs().get(0))));
          call.putLongs("newshape", reversed(new Parameters(request).integers("newshape")));
          return s.np.transpose(body.apply(call.request()));
        });
  }

  /**
   * {@return an array like another, but perhaps for its shape}
   *
   * @param request the call
   * @param body answers a call that names no shape
   */
  public static NDArray ofShape(Request request, Function<Request, NDArray> body) {
    Parameters p = new Parameters(request);
    if (!p.has(SHAPE)) {
      return body.apply(request);
    }
    return StepScope.one(
        request,
        s -> {
          NDArray like = s.zeros(Shape.of(p.integers(SHAPE)), request.inputs().get(0).dtype());
          return body.apply(request.without(SHAPE).call(s, List.of(like)).request());
        });
  }

  /** The result of {@code expandDims} for several axes. */
  public static NDArray expandDims(Scope scope, NDArray a, long[] axes) {
    int ndim = a.shape().ndim() + axes.length;
    long[] places =
        LongStream.of(axes)
            .map(i -> i < 0 ? i + ndim : i)
            .filter(i -> i >= 0 && i < ndim)
            .distinct()
            .sorted()
            .toArray();
    if (places.length < axes.length) {
      throw new IllegalArgumentException(
          "axis must name distinct axes of the result, which has %s, but is %s"
              .formatted(ndim, Arrays.toString(axes)));
    }
    return StepScope.one(
        scope,
        List.of(a),
        null,
        s -> {
          NDArray grown = a;
          for (long place : places) {
            grown = s.np.expandDims(grown, (int) place);
          }
          return grown;
        });
  }

  static boolean isByColumns(Request request) {
    return "F".equals(request.parameter(ORDER));
  }

  static long[] reversed(long[] extents) {
    return IntStream.range(0, extents.length)
        .mapToLong(i -> extents[extents.length - 1 - i])
        .toArray();
  }
}
