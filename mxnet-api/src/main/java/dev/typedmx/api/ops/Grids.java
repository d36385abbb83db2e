package dev.typedmx.api.ops;

import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;

/** Arrays stretched to a shape that they share. */
final class Grids {
  private Grids() {}

  static List<NDArray> broadcast(Np np, List<NDArray> arrays) {
    Shape shape = sharedShape(arrays);
    return arrays.stream().map(a -> np.broadcastTo(a, shape)).toList();
  }

  static Shape sharedShape(List<NDArray> arrays) {
    long[] extents = new long[arrays.stream().mapToInt(a -> a.shape().ndim()).max().orElse(0)];
    Arrays.fill(extents, 1);
    for (NDArray array : arrays) {
      for (int back = 1; back <= array.shape().ndim(); back++) {
        long extent = array.shape().get(-back);
        long others = extents[extents.length - back];
        if (extent != 1 && others != 1 && extent != others) {
          throw new IllegalArgumentException(
              "These shapes do not broadcast: " + arrays.stream().map(NDArray::shape).toList());
        }
        extents[extents.length - back] = extent == 1 ? others : extent;
      }
    }
    return Shape.of(extents);
  }

  static List<NDArray> mesh(Np np, List<NDArray> vectors, Consumer<NpMeshgridOptions> options) {
    NpMeshgridOptions chosen = new NpMeshgridOptions();
    options.accept(chosen);
    boolean swapped = chosen.indexing == NpMeshgridOptions.Indexing.XY && vectors.size() > 1;
    List<NDArray> sparse = new ArrayList<>();
    for (int i = 0; i < vectors.size(); i++) {
      long[] extents = new long[vectors.size()];
      Arrays.fill(extents, 1);
      extents[swapped && i < 2 ? 1 - i : i] = vectors.get(i).shape().size();
      sparse.add(np.reshape(vectors.get(i), Shape.of(extents)));
    }
    return chosen.sparse ? sparse : broadcast(np, sparse);
  }
}
