package dev.typedmx.internal.api.numpy;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.ops.Np;
import dev.typedmx.spi.Call;
import dev.typedmx.spi.Request;
import java.util.ArrayList;
import java.util.List;

/** Sorting and the functions built on it. The library must not see NaN, which has no order. */
public final class Ordering {
  private Ordering() {}

  /**
   * {@return the result of {@code sort}}
   *
   * @param request the call
   */
  public static NDArray sort(Request request) {
    return StepScope.one(
        request,
        s -> {
          Along along = along(s, request);
          NDArray a = s.as(along.array(), Promotion.wide(along.array().dtype()));
          return s.as(
              a.dtype().isFloatingPoint()
                  ? sortReals(s, request, along, a)
                  : along.call(s, request, a).one(),
              along.array().dtype());
        });
  }

  /**
   * {@return the result of {@code argsort}}
   *
   * @param request the call
   */
  public static NDArray argsort(Request request) {
    return StepScope.one(
        request,
        s -> {
          Along along = along(s, request);
          return along.call(s, request, keys(s, along.array())).one();
        });
  }

  /**
   * {@return the result of {@code unique}}
   *
   * @param request the call
   */
  public static NDArray unique(Request request) {
    return StepScope.one(request, s -> unique(s, request).get(0));
  }

  /**
   * {@return the results of {@code unique}, with the further arrays that were asked for}
   *
   * @param request the call
   */
  public static List<NDArray> uniqueParts(Request request) {
    return StepScope.all(request, s -> unique(s, request));
  }

  private static List<NDArray> unique(StepScope s, Request request) {
    Parameters p = new Parameters(request);
    Along along = Along.of(s, request);
    // Empty slices are all alike.
    NDArray keys =
        along.array().shape().size() == 0
            ? s.np.zeros(Shape.of(along.extent()))
            : keys(s, along.array());
    Call call = along.call(s, request, keys);
    if (keys.shape().ndim() == 1) {
      call.putText("axis", "None");
    }
    call.putBoolean("return_index", true);
    List<NDArray> parts = new ArrayList<>(call.all());
    parts.set(0, s.np.take(along.array(), parts.get(1), o -> o.axis(along.axis())));
    if (p.flag("return_inverse", false) && !p.has("axis")) {
      parts.set(2, s.np.reshape(parts.get(2), request.inputs().get(0).shape()));
    }
    if (!p.flag("return_index", false)) {
      parts.remove(1);
    }
    return parts;
  }

  /** Sorts NaNs as infinities, then puts back as many as there were. */
  private static NDArray sortReals(StepScope s, Request request, Along along, NDArray a) {
    Np np = s.np;
    NDArray isNan = np.isnan(a);
    NDArray sorted = along.call(s, request, np.where(isNan, Double.POSITIVE_INFINITY, a)).one();
    long n = along.extent();
    NDArray fromGreatest =
        new Parameters(request).flag("is_ascend", true) ? np.arange(n - 1, -1, -1) : np.arange(n);
    NDArray nans = np.sum(isNan, o -> o.axis(along.axis()).keepdims(true));
    return np.where(
        np.less(np.reshape(fromGreatest, Axes.only(along.axis(), a.shape())), nans),
        Double.NaN,
        sorted);
  }

  /** Values in the same order. If there is a NaN it becomes infinity, which moves down a step. */
  private static NDArray keys(StepScope s, NDArray a) {
    if (!a.dtype().isFloatingPoint()) {
      return s.as(a, Promotion.working(a.dtype()));
    }
    Np np = s.np;
    NDArray wide = s.as(a, DType.FLOAT64);
    NDArray isNan = np.isnan(a);
    NDArray moved = np.where(isNan, Double.POSITIVE_INFINITY, np.minimum(wide, Double.MAX_VALUE));
    return np.where(np.any(isNan), moved, wide);
  }

  private static Along along(StepScope s, Request request) {
    NDArray a = request.inputs().get(0);
    return request.parameter("axis") == null
        ? new Along(a, Axes.of(-1, a.shape()))
        : Along.of(s, request);
  }
}
