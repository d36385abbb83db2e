package dev.typedmx.internal.api.numpy;

import dev.typedmx.NDArray;
import dev.typedmx.Scope;
import dev.typedmx.Shape;
import dev.typedmx.api.ops.Np;
import dev.typedmx.api.ops.NpMeshgridOptions;
import dev.typedmx.internal.api.steps.Extents;
import dev.typedmx.internal.api.steps.FreeAxes;
import dev.typedmx.internal.api.steps.StepScope;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/** Arrays stretched to a shape that they share. */
public final class Grids {
  private Grids() {}

  public static List<NDArray> broadcastArrays(Scope scope, List<NDArray> arrays) {
    return StepScope.all(scope, s -> broadcast(s, arrays));
  }

  public static List<NDArray> meshgrid(
      Scope scope, List<NDArray> vectors, NpMeshgridOptions.Indexing indexing, boolean sparse) {
    boolean xy = indexing == NpMeshgridOptions.Indexing.XY;
    return StepScope.all(
        scope,
        s -> {
          List<NDArray> lines = eachOnItsAxis(s.np, vectors, xy);
          return sparse ? lines : broadcast(s, lines);
        });
  }

  static List<NDArray> broadcast(StepScope s, List<NDArray> arrays) {
    Shape unnoted = sharedShape(arrays, StepScope::unnotedShape);
    if (unnoted.size() > 0 && arrays.stream().anyMatch(s::keepsFree)) {
      NDArray like = FreeAxes.sharedZeros(s, arrays);
      return arrays.stream().map(a -> s.broadcastLike(a, like)).toList();
    }
    Shape shape = sharedShape(arrays, NDArray::shape);
    return arrays.stream().map(a -> s.np.broadcastTo(a, shape)).toList();
  }

  static Shape sharedShape(List<NDArray> arrays, Function<NDArray, Shape> shape) {
    List<Shape> shapes = arrays.stream().map(shape).toList();
    return Extents.broadcast(shapes)
        .orElseThrow(
            () -> new IllegalArgumentException("These shapes do not broadcast: " + shapes));
  }

  private static List<NDArray> eachOnItsAxis(Np np, List<NDArray> vectors, boolean xy) {
    boolean swapped = xy && vectors.size() > 1;
    List<NDArray> sparse = new ArrayList<>();
    for (int i = 0; i < vectors.size(); i++) {
      long[] extents = new long[vectors.size()];
      Arrays.fill(extents, 1);
      extents[swapped && i < 2 ? 1 - i : i] = StepScope.isEmpty(vectors.get(i)) ? 0 : -1;
      sparse.add(np.reshape(vectors.get(i), Shape.of(extents)));
    }
    return sparse;
  }
}
