package dev.typedmx.internal.api.axes;

import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.internal.api.steps.Extents;
import dev.typedmx.internal.api.steps.Parameters;
import dev.typedmx.internal.api.steps.StepScope;
import dev.typedmx.spi.Request;
import java.util.List;
import java.util.stream.IntStream;

/** Products of arrays with many axes. */
public final class FlatProducts {
  private FlatProducts() {}

  /** The result of {@code dot}, for operands that each have an axis. */
  public static List<NDArray> dot(Request request) {
    boolean vector = request.inputs().get(1).shape().ndim() == 1;
    return contract(request, new long[] {-1}, new long[] {vector ? -1 : -2});
  }

  /** The result of {@code tensordot} over named axes. */
  public static List<NDArray> tensordot(Request request) {
    Parameters p = new Parameters(request);
    return contract(request, p.integers("a_axes_summed"), p.integers("b_axes_summed"));
  }

  /** The result of {@code kron}: a product in which the operands' axes take turns. */
  public static List<NDArray> kron(Request request) {
    NDArray a = request.inputs().get(0);
    NDArray b = request.inputs().get(1);
    int ndim = Math.max(a.shape().ndim(), b.shape().ndim());
    long[] left = interleaved(a.shape(), ndim, 0);
    long[] right = interleaved(b.shape(), ndim, 1);
    Shape shape =
        Shape.of(IntStream.range(0, ndim).mapToLong(i -> left[2 * i] * right[2 * i + 1]).toArray());
    return StepScope.all(
        request,
        s ->
            List.of(
                s.reshape(
                    s.np.multiply(s.reshape(a, Shape.of(left)), s.reshape(b, Shape.of(right))),
                    shape)));
  }

  /** Pairs of extents, each with one of the shape's in the given place and 1 in the other. */
  private static long[] interleaved(Shape shape, int pairs, int place) {
    int missing = pairs - shape.ndim();
    return IntStream.range(0, 2 * pairs)
        .mapToLong(i -> i % 2 == place && i / 2 >= missing ? shape.get(i / 2 - missing) : 1)
        .toArray();
  }

  private static List<NDArray> contract(Request request, long[] axesA, long[] axesB) {
    NDArray a = request.inputs().get(0);
    NDArray b = request.inputs().get(1);
    long[] summedA = Extents.distinctAxes(a.shape(), axesA);
    long[] summedB = Extents.distinctAxes(b.shape(), axesB);
    if (!Permutations.of(a.shape(), summedA).equals(Permutations.of(b.shape(), summedB))) {
      throw new IllegalArgumentException(
          "The axes to sum over differ in extent, in the shapes "
              + a.shape()
              + " and "
              + b.shape());
    }
    long[] keptA = Permutations.others(summedA, a.shape());
    long[] keptB = Permutations.others(summedB, b.shape());
    Shape shape =
        Extents.append(
            Permutations.of(a.shape(), keptA), Permutations.of(b.shape(), keptB).toArray());
    return StepScope.all(
        request,
        s -> {
          NDArray rows = Permutations.matrix(s, a, keptA, summedA);
          NDArray columns = Permutations.matrix(s, b, summedB, keptB);
          return List.of(s.reshape(s.np.dot(rows, columns), shape));
        });
  }
}
