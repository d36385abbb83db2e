package dev.typedmx.internal.api.axes;

import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.internal.api.steps.Axes;
import dev.typedmx.internal.api.steps.Extents;
import dev.typedmx.internal.api.steps.Parameters;
import dev.typedmx.internal.api.steps.StepScope;
import dev.typedmx.spi.Call;
import dev.typedmx.spi.Request;
import java.util.List;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * Broadcasts and reductions. The library merges neighbouring axes that are treated alike, and fails
 * if more than five remain.
 */
public final class Alternations {
  private Alternations() {}

  /** Whether two shapes broadcast, and take turns at being stretched too often for the library. */
  public static boolean inBroadcast(double[] a, double[] b) {
    Shape left = shape(a);
    Shape right = shape(b);
    return Extents.broadcast(left, right).filter(full -> areTooMany(full, left, right)).isPresent();
  }

  /** Whether reduced axes and kept ones take turns too often for the library. */
  public static boolean inReduction(double[] extents, double[] axes) {
    double[] kept = extents.clone();
    DoubleStream.of(axes).forEach(axis -> kept[Math.floorMod((int) axis, kept.length)] = 1);
    return inBroadcast(extents, kept);
  }

  /** The result of an element-wise function, from operands that are stretched beforehand. */
  public static List<NDArray> combine(Request request) {
    List<NDArray> inputs = request.inputs();
    Shape full = Extents.broadcast(inputs.stream().map(NDArray::shape).toList()).orElseThrow();
    return StepScope.all(
        request,
        s -> request.call(s, inputs.stream().map(a -> s.broadcast(a, full)).toList()).all());
  }

  /** The result of {@code broadcastTo}. */
  public static List<NDArray> stretch(Request request) {
    NDArray a = request.inputs().get(0);
    Shape full = Shape.of(new Parameters(request).integers("shape"));
    return StepScope.all(
        request,
        s -> List.of(Extents.fills(a.shape(), full) ? s.broadcast(a, full) : s.run(request, a)));
  }

  /** The results of a reduction, made along one axis into which the reduced ones are gathered. */
  public static List<NDArray> reduce(Request request) {
    Parameters p = new Parameters(request);
    NDArray a = request.inputs().get(0);
    Shape shape = a.shape();
    long[] reduced = Axes.named(p, shape);
    long[] kept = Permutations.others(reduced, shape);
    long[] extents = shape.toArray();
    LongStream.of(reduced).forEach(axis -> extents[(int) axis] = 1);
    Shape result = p.flag("keepdims", false) ? Shape.of(extents) : Permutations.of(shape, kept);
    return StepScope.all(
        request,
        s -> {
          Call call = request.call(s, List.of(Permutations.matrix(s, a, kept, reduced)));
          call.putLongs("axis", new long[] {1});
          return call.all().stream().map(part -> s.reshape(part, result)).toList();
        });
  }

  private static boolean areTooMany(Shape full, Shape a, Shape b) {
    Function<Integer, List<Boolean>> stretched =
        back -> List.of(isStretched(a, back), isStretched(b, back));
    List<List<Boolean>> ways =
        IntStream.rangeClosed(1, full.ndim())
            .filter(back -> full.get(-back) != 1)
            .boxed()
            .map(stretched)
            .toList();
    return IntStream.range(1, ways.size()).filter(i -> !ways.get(i).equals(ways.get(i - 1))).count()
        >= StepScope.MAX_KERNEL_AXES;
  }

  private static boolean isStretched(Shape shape, int back) {
    return back > shape.ndim() || shape.get(-back) == 1;
  }

  private static Shape shape(double[] extents) {
    return Shape.of(DoubleStream.of(extents).mapToLong(extent -> (long) extent).toArray());
  }
}
