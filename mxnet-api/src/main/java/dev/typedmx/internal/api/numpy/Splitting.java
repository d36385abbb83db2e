package dev.typedmx.internal.api.numpy;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.internal.api.steps.Along;
import dev.typedmx.internal.api.steps.Axes;
import dev.typedmx.internal.api.steps.FreeAxes;
import dev.typedmx.internal.api.steps.Parameters;
import dev.typedmx.internal.api.steps.Promotion;
import dev.typedmx.internal.api.steps.StepScope;
import dev.typedmx.internal.edge.Scopes;
import dev.typedmx.spi.Request;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Cutting an array into parts along an axis. */
public final class Splitting {
  private Splitting() {}

  /**
   * {@return the parts from {@code split} or {@code dsplit}}
   *
   * @param request the call
   */
  public static List<NDArray> evenly(Request request) {
    return split(request, new Parameters(request).integer("axis"), true);
  }

  /**
   * {@return the parts from {@code arraySplit}}
   *
   * @param request the call
   */
  public static List<NDArray> unevenly(Request request) {
    return split(request, new Parameters(request).integer("axis"), false);
  }

  /**
   * {@return the parts from {@code vsplit}}
   *
   * @param request the call
   */
  public static List<NDArray> rows(Request request) {
    Shape shape = request.inputs().get(0).shape();
    if (shape.ndim() < 2) {
      throw new IllegalArgumentException(
          "vsplit needs two or more axes, but the shape is " + shape);
    }
    return split(request, 0, true);
  }

  /**
   * {@return the parts from {@code hsplit}}
   *
   * @param request the call
   */
  public static List<NDArray> columns(Request request) {
    return split(request, request.inputs().get(0).shape().ndim() > 1 ? 1 : 0, true);
  }

  private static List<NDArray> split(Request request, long givenAxis, boolean equal) {
    Parameters p = new Parameters(request);
    NDArray a = request.inputs().get(0);
    int axis = Axes.of(givenAxis, a.shape());
    boolean free = Scopes.isTracing(request.scope());
    long extent = (free ? StepScope.unnotedShape(a) : a.shape()).get(axis);
    LongStream cuts =
        p.has("sections")
            ? sections(extent, p.integer("sections"), equal)
            : LongStream.of(p.integers("indices"))
                .map(i -> i < 0 ? Math.max(0, i + extent) : Math.min(i, extent));
    long[] edges =
        LongStream.concat(LongStream.of(0), LongStream.concat(cuts, LongStream.of(extent)))
            .toArray();
    return StepScope.all(
        request,
        s -> {
          Along along = new Along(s.as(a, Promotion.carrier(a.dtype())), axis);
          if (free
              && s.keepsFree(a)
              && IntStream.range(1, edges.length).allMatch(i -> edges[i - 1] < edges[i])) {
            return s.as(
                equal || !p.has("sections") ? freeParts(s, p, along) : freeSections(s, p, along),
                a.dtype());
          }
          return IntStream.range(1, edges.length)
              .mapToObj(i -> s.as(part(s, along, edges[i - 1], edges[i]), a.dtype()))
              .toList();
        });
  }

  /** The parts by the cuts as they were written, so that a trace serves any extents. */
  private static List<NDArray> freeParts(StepScope s, Parameters p, Along along) {
    if (p.has("sections")) {
      return s.nd.split(along.array(), (int) p.integer("sections"), o -> o.axis(along.axis()));
    }
    long[] cuts = p.integers("indices");
    List<NDArray> parts = new ArrayList<>();
    for (int i = 0; i <= cuts.length; i++) {
      Long begin = i == 0 ? null : cuts[i - 1];
      Long end = i == cuts.length ? null : cuts[i];
      parts.add(FreeAxes.slice(s, along.array(), along.axis(), begin, end, 1));
    }
    return parts;
  }

  /** Of k sections, the one at i is as long as every k-th slice from i on. */
  private static List<NDArray> freeSections(StepScope s, Parameters p, Along along) {
    long count = p.integer("sections");
    NDArray all = s.positions(along.array(), along.axis());
    NDArray start = s.constant(0L, DType.INT64);
    List<NDArray> parts = new ArrayList<>();
    for (long i = 0; i < count; i++) {
      NDArray spaced = s.nd.slice(all, new Long[] {i}, new Long[1], o -> o.step(count));
      NDArray own = s.np.add(s.positions(spaced, 0), start);
      parts.add(s.np.take(along.array(), own, o -> o.axis(along.axis())));
      start = s.np.add(start, s.extent(spaced, 0));
    }
    return parts;
  }

  private static NDArray part(StepScope s, Along along, long start, long stop) {
    long[] extents = along.extentsWith(Math.max(0, stop - start));
    if (Shape.of(extents).size() == 0) {
      return s.zeros(Shape.of(extents), along.array().dtype());
    }
    return along.onFewAxes(s, few -> few.slice(s, start, stop));
  }

  private static LongStream sections(long extent, long count, boolean equal) {
    if (count < 1) {
      throw new IllegalArgumentException("sections must be positive, but is " + count);
    }
    if (equal && extent % count != 0) {
      throw new IllegalArgumentException(
          "An extent of "
              + extent
              + " has no "
              + count
              + " equal sections. arraySplit allows unequal ones.");
    }
    return LongStream.range(1, count).map(i -> i * (extent / count) + Math.min(i, extent % count));
  }
}
