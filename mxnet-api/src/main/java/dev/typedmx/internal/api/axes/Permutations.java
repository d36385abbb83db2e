package dev.typedmx.internal.api.axes;

import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.internal.api.steps.Axes;
import dev.typedmx.internal.api.steps.Extents;
import dev.typedmx.internal.api.steps.Parameters;
import dev.typedmx.internal.api.steps.StepScope;
import dev.typedmx.spi.Request;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.PrimitiveIterator;
import java.util.stream.LongStream;

/** Changes to the order of axes, of which the library's kernel takes at most six. */
public final class Permutations {
  private Permutations() {}

  /** The result of {@code transpose}. */
  public static List<NDArray> transpose(Request request) {
    Parameters p = new Parameters(request);
    Shape shape = request.inputs().get(0).shape();
    long[] axes = p.has("axes") ? p.integers("axes") : new long[0];
    if (axes.length == 0) {
      return answer(request, LongStream.range(0, shape.ndim()).map(i -> shape.ndim() - 1 - i));
    }
    if (axes.length != shape.ndim()) {
      throw new IllegalArgumentException(
          "axes must name each axis of shape " + shape + ", but is " + Arrays.toString(axes));
    }
    return answer(request, LongStream.of(Extents.distinctAxes(shape, axes)));
  }

  /** The result of {@code moveaxis}. */
  public static List<NDArray> move(Request request) {
    Parameters p = new Parameters(request);
    Shape shape = request.inputs().get(0).shape();
    return move(
        request,
        Extents.distinctAxes(shape, p.integers("source")),
        Extents.distinctAxes(shape, p.integers("destination")));
  }

  /** The result of {@code rollaxis}. */
  public static List<NDArray> roll(Request request) {
    Parameters p = new Parameters(request);
    Shape shape = request.inputs().get(0).shape();
    int axis = Axes.of(p.integer("axis", 0), shape);
    long start = p.integer("start", 0);
    long before = start == shape.ndim() ? start : Axes.of(start, shape);
    return move(request, new long[] {axis}, new long[] {before > axis ? before - 1 : before});
  }

  /** The result of {@code rot90}, for an odd number of quarter turns. */
  public static List<NDArray> turn(Request request) {
    Parameters p = new Parameters(request);
    NDArray a = request.inputs().get(0);
    long[] plane = Extents.distinctAxes(a.shape(), p.integers("axes"));
    long mirrored = plane[Math.floorMod(p.integer("k", 1), 4) == 1 ? 1 : 0];
    return StepScope.all(
        request,
        s ->
            List.of(
                s.np.swapaxes(
                    s.np.flip(a, o -> o.axis(mirrored)), (int) plane[0], (int) plane[1])));
  }

  private static List<NDArray> move(Request request, long[] from, long[] to) {
    Shape shape = request.inputs().get(0).shape();
    List<Long> places = LongStream.of(to).boxed().toList();
    PrimitiveIterator.OfLong staying = LongStream.of(others(from, shape)).iterator();
    long[] order = new long[shape.ndim()];
    for (int i = 0; i < order.length; i++) {
      int moved = places.indexOf((long) i);
      order[i] = moved < 0 ? staying.nextLong() : from[moved];
    }
    return answer(request, LongStream.of(order));
  }

  private static List<NDArray> answer(Request request, LongStream order) {
    return StepScope.all(
        request, s -> List.of(permuted(s, request.inputs().get(0), order.toArray())));
  }

  /** An array as a matrix, with some of its axes down the rows and the rest along them. */
  static NDArray matrix(StepScope s, NDArray a, long[] down, long[] along) {
    long[] order = LongStream.concat(LongStream.of(down), LongStream.of(along)).toArray();
    return s.reshape(
        permuted(s, a, order), Shape.of(of(a.shape(), down).size(), of(a.shape(), along).size()));
  }

  /** The extents of some axes. */
  static Shape of(Shape shape, long[] axes) {
    return Shape.of(LongStream.of(axes).map(axis -> shape.get((int) axis)).toArray());
  }

  /** The axes that are not among these, which count from the start. */
  static long[] others(long[] axes, Shape shape) {
    return LongStream.range(0, shape.ndim())
        .filter(axis -> LongStream.of(axes).noneMatch(named -> named == axis))
        .toArray();
  }

  /** Brings one axis after another forward, past a block of those that are not yet in place. */
  private static NDArray permuted(StepScope s, NDArray a, long[] order) {
    Shape shape = a.shape();
    List<Long> waiting = new ArrayList<>(LongStream.range(0, order.length).boxed().toList());
    NDArray result = a;
    long placed = 1;
    for (long axis : shape.size() == 0 ? new long[0] : order) {
      long extent = shape.get((int) axis);
      long[] ahead = waiting.stream().mapToLong(i -> i).takeWhile(i -> i != axis).toArray();
      long passed = of(shape, ahead).size();
      if (passed > 1 && extent > 1) {
        NDArray blocks = s.np.reshape(result, Shape.of(placed, passed, extent, -1));
        result = s.np.transpose(blocks, new long[] {0, 2, 1, 3});
      }
      waiting.remove(Long.valueOf(axis));
      placed *= extent;
    }
    return s.reshape(result, of(shape, order));
  }
}
