package dev.typedmx.internal.api.statistics;

import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.internal.api.steps.Along;
import dev.typedmx.internal.api.steps.Axes;
import dev.typedmx.internal.api.steps.Parameters;
import dev.typedmx.internal.api.steps.StepScope;
import dev.typedmx.spi.Call;
import dev.typedmx.spi.Request;
import java.util.ArrayList;
import java.util.List;

/** Sorting and the functions built on it. The library must not see NaN, which has no order. */
public final class Ordering {
  private static final String EQUAL_NAN = "equal_nan";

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
          Along along = along(s, request, request.inputs().get(0));
          NDArray a = OrderKeys.of(s, along.array());
          boolean ascending = new Parameters(request).flag("is_ascend", true);
          NDArray sorted =
              keepsTies(request, a) && a.dtype().isFloatingPoint()
                  ? new StableOrder(s, new Along(a, along.axis()), ascending).values()
                  : s.nd.sort(a, o -> o.axis(along.axis()).isAscend(ascending));
          return OrderKeys.elements(s, sorted, along.array().dtype());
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
          NDArray given = request.inputs().get(0);
          // Unlike its sort, NumPy's argsort takes a 0-d array for a vector.
          Along along = along(s, request, given.shape().ndim() == 0 ? s.np.ravel(given) : given);
          NDArray a = OrderKeys.of(s, along.array());
          boolean ascending = new Parameters(request).flag("is_ascend", true);
          return keepsTies(request, a)
              ? new StableOrder(s, new Along(a, along.axis()), ascending).positions()
              : s.nd.argsort(a, o -> o.axis(along.axis()).isAscend(ascending));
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
            : keys(s, along.array(), p.flag(EQUAL_NAN, true));
    Call call = along.call(s, request.without(EQUAL_NAN), keys);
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

  /** Values in the same order, without NaN. If there is one, they are ranks. */
  private static NDArray keys(StepScope s, NDArray a, boolean equalNan) {
    NDArray wide = OrderKeys.of(s, a);
    if (!a.dtype().isFloatingPoint()) {
      return wide;
    }
    if (s.np.any(s.np.isnan(wide)).item() == 0) {
      // The library compares bits, and adding zero makes -0.0 positive.
      return s.np.add(wide, 0.0);
    }
    Ranking r = Ranking.of(s, wide);
    NDArray ranks = s.np.add(s.np.uniqueInverse(r.numbers()).inverseIndices(), r.classes());
    if (equalNan) {
      return ranks;
    }
    NDArray isNan = s.np.isnan(wide);
    return s.np.add(ranks, s.np.where(isNan, s.np.reshape(s.np.cumsum(isNan), a.shape()), 0));
  }

  private static boolean keepsTies(Request request, NDArray a) {
    String kind = new Parameters(request).text("kind", "quicksort");
    return (kind.equals("stable") || kind.equals("mergesort")) && !StepScope.isEmpty(a);
  }

  private static Along along(StepScope s, Request request, NDArray a) {
    Parameters p = new Parameters(request);
    return p.text("axis", "").equals("None")
        ? Along.of(s, request)
        : new Along(a, Axes.of(p.integer("axis", -1), a.shape()));
  }
}
