package dev.typedmx.internal.api.data;

import dev.typedmx.Device;
import dev.typedmx.NDArray;
import dev.typedmx.Scope;
import dev.typedmx.Shape;
import dev.typedmx.StorageType;
import dev.typedmx.api.Dataset;
import dev.typedmx.internal.api.steps.StepScope;
import dev.typedmx.internal.edge.NDArrays;
import dev.typedmx.internal.edge.Scopes;
import dev.typedmx.internal.memory.Owner;
import dev.typedmx.internal.value.Layout;
import java.lang.ref.Reference;
import java.util.Arrays;

/**
 * The dataset of an array's rows. The library's own gives views, which a caller's in-place change
 * would carry into the next epoch, and only one at a time.
 */
public final class ArrayDatasets {
  private ArrayDatasets() {}

  /** Ends its builder. */
  public static Dataset<NDArray> rows(Scope scope, NDArray array) {
    Layout layout = NDArrays.layout(array);
    if (array.storageType() != StorageType.DENSE || array.shape().ndim() == 0) {
      throw new IllegalArgumentException(
          "A dataset needs a dense array with at least one axis, but this is " + layout);
    }
    if (array.device().type() != Device.Type.CPU) {
      // Each read would fetch the whole array.
      try (StepScope host = StepScope.open(Device.cpu())) {
        return rows(scope, Results.copy(host, array));
      }
    }
    try {
      Rows rows = new Rows(layout, new KeptArray(NDArrays.computed(array)));
      Owner owner = Scopes.owner(scope);
      owner.own(rows.memory.handle(), rows);
      return new CheckedDataset<>(owner, array.shape().get(0), rows::one, rows::stacked);
    } finally {
      Reference.reachabilityFence(array);
    }
  }

  private record Rows(Layout layout, KeptArray memory) {
    NDArray one(Scope mx, long position) {
      long[] extents = layout.shape().toArray();
      return copy(mx, Shape.of(Arrays.copyOfRange(extents, 1, extents.length)), position);
    }

    NDArray stacked(Scope mx, long[] positions) {
      long[] extents = layout.shape().toArray();
      extents[0] = positions.length;
      return copy(mx, Shape.of(extents), positions);
    }

    private NDArray copy(Scope mx, Shape shape, long... positions) {
      long length = shape.size() / positions.length;
      try {
        return NDArrays.create(
            mx,
            Layout.dense(shape, layout.dtype(), mx.device()),
            target ->
                memory.read(
                    source -> {
                      for (int i = 0; i < positions.length; i++) {
                        target.writeRun(i * length, source, positions[i] * length, length);
                      }
                      return target;
                    }));

      } finally {
        Reference.reachabilityFence(this);
      }
    }
  }
}
