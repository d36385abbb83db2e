package dev.typedmx.internal.api.statistics;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.internal.api.numpy.Operands;
import dev.typedmx.internal.api.steps.Axes;
import dev.typedmx.internal.api.steps.Parameters;
import dev.typedmx.internal.api.steps.StepScope;
import dev.typedmx.spi.Call;
import dev.typedmx.spi.Request;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Counts of the elements that fall in bins. */
public final class Counting {
  private Counting() {}

  /**
   * {@return the result of {@code bincount}}
   *
   * @param request the call
   */
  public static NDArray bincount(Request request) {
    NDArray x = Axes.integers("x", request.inputs().get(0));
    if (x.shape().ndim() != 1) {
      throw new IllegalArgumentException("x must have one axis, but has shape " + x.shape());
    }
    return StepScope.one(
        request,
        s -> {
          NDArray bins = s.as(x, DType.INT64);
          return request.inputs().size() == 1
              ? s.run(request, bins)
              : s.run(request, bins, s.real(request.inputs().get(1)));
        });
  }

  /**
   * {@return the result of {@code histogram}}
   *
   * @param request the call
   */
  public static List<NDArray> histogram(Request request) {
    return StepScope.all(
        request,
        s -> {
          NDArray data = s.np.ravel(s.as(request.inputs().get(0), DType.FLOAT64));
          return request.inputs().size() == 1
              ? equalBins(s, request, data)
              : givenBins(s, request, data);
        });
  }

  private static List<NDArray> equalBins(StepScope s, Request request, NDArray data) {
    Parameters p = new Parameters(request);
    long count = p.integer("bin_cnt");
    if (count < 1) {
      throw new IllegalArgumentException("bins must be positive, but is " + count);
    }
    boolean empty = StepScope.isEmpty(data);
    double[] range =
        p.has("range")
            ? p.reals("range")
            : empty
                ? new double[] {0, 1}
                : new double[] {s.np.min(data).item(), s.np.max(data).item()};
    if (range.length != 2 || range[0] > range[1] || !Double.isFinite(range[1] - range[0])) {
      throw new IllegalArgumentException(
          "The range must be two finite numbers in order, but is " + Arrays.toString(range));
    }
    double margin = range[0] == range[1] ? 0.5 : 0;
    Call call = request.call(s, List.of(data));
    call.putDoubles("range", new double[] {range[0] - margin, range[1] + margin});
    return List.of(
        empty ? s.zeros(Shape.of(count), DType.INT64) : call.all().get(0),
        s.np.linspace(
            range[0] - margin,
            range[1] + margin,
            count + 1,
            o -> o.dtype(Operands.realDtype(request))));
  }

  private static List<NDArray> givenBins(StepScope s, Request request, NDArray data) {
    NDArray bins = request.inputs().get(1);
    double[] edges = bins.toDoubleArray();
    int count = edges.length - 1;
    if (bins.shape().ndim() != 1
        || count < 1
        || !IntStream.range(0, count).allMatch(i -> edges[i] <= edges[i + 1])) {
      throw new IllegalArgumentException(
          "bins must be two or more rising edges on one axis, but is " + bins);
    }
    // The library looks for an edge above each element, past the end if need be, so one is added.
    double[] padded = Arrays.copyOf(edges, count + 2);
    padded[count] = Math.nextUp(edges[count]);
    padded[count + 1] = Double.POSITIVE_INFINITY;
    NDArray finite = s.np.minimum(data, Double.MAX_VALUE);
    NDArray counts = request.call(s, List.of(finite, s.array(padded))).all().get(0);
    return List.of(s.np.delete(counts, -1), bins);
  }
}
