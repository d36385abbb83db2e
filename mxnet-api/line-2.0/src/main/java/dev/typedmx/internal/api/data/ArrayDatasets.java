package dev.typedmx.internal.api.data;

import dev.typedmx.NDArray;
import dev.typedmx.Scope;
import dev.typedmx.StorageType;
import dev.typedmx.api.Dataset;
import dev.typedmx.internal.Bridge;
import dev.typedmx.internal.DatasetHandle;

/** The library's dataset of an array's rows. */
public final class ArrayDatasets {
  private ArrayDatasets() {}

  /** Ends its builder. */
  public static Dataset<NDArray> rows(Scope scope, NDArray array) {
    if (array.storageType() != StorageType.DENSE || array.shape().ndim() == 0) {
      throw new IllegalArgumentException(
          "A dataset needs a dense array with at least one axis, but this is "
              + Bridge.get().handle(array).layout());
    }
    // This reports a failed array, and undoes a blocked layout, which the library cannot slice.
    Bridge.get().handle(array).read(elements -> elements);
    long size = array.shape().get(0);
    DatasetHandle handle = DatasetHandle.rowsOf(array);
    // An item is a view, which a caller's in-place change would carry into the next epoch.
    Dataset.Reader<NDArray> reader = (mx, i) -> Results.copy(mx, handle.item(mx, i).get(0));
    Bridge.get().owner(scope).own(handle, reader);
    return new CheckedDataset<>(scope, size, reader);
  }
}
