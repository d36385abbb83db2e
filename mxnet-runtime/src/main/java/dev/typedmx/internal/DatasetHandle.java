package dev.typedmx.internal;

import static dev.typedmx.internal.Errors.check;

import com.sun.jna.Pointer;
import com.sun.jna.StringArray;
import dev.typedmx.NDArray;
import dev.typedmx.Scope;
import java.lang.ref.Reference;
import java.util.List;

/** One of the library's datasets. Any thread may read it. */
public final class DatasetHandle extends Handle {
  static {
    Libmxnet.bind(DatasetHandle.class);
  }

  private DatasetHandle(long address) {
    super(address);
  }

  /**
   * {@return the dataset of an array's rows, which keeps its memory alive and has no owner yet}
   *
   * @param array a dense array with at least one axis
   */
  public static DatasetHandle rowsOf(NDArray array) {
    ArrayHandle source = Bridge.get().handle(array);
    String[] pointer = {Long.toString(source.pin())};
    try (StringArray keys = new StringArray(new String[] {"arr"});
        StringArray values = new StringArray(pointer)) {
      return OsThread.call(
          () -> {
            long[] out = {0};
            long creator = Registry.datasetCreator("NDArrayDataset");
            check(MXDatasetCreateDataset(creator, 1, keys, values, out));
            return new DatasetHandle(out[0]);
          });
    } finally {
      source.unpin();
      Reference.reachabilityFence(array);
    }
  }

  /**
   * {@return an item's arrays, which may be views of what the dataset holds}
   *
   * @param scope owns them
   * @param index from 0 to less than the size
   */
  public List<NDArray> item(Scope scope, long index) {
    pin();
    try {
      long[] arrays =
          OsThread.call(
              () -> {
                Scratch out = Scratch.of(12);
                out.memory.putLong(0, 0);
                check(MXDatasetGetItems(address, index, out.address + 8, out.address));
                return out.followLongs(0, out.memory.getInt(8));
              });
      return List.of(Invocation.own(Bridge.get().owner(scope), arrays, new Origin("dataset")));
    } finally {
      unpin();
    }
  }

  @Override
  protected void free(long address) {
    MXDatasetFree(address);
  }

  @Override
  protected String noun() {
    return "dataset";
  }

  private static native int MXDatasetCreateDataset(
      long creator, int count, Pointer keys, Pointer values, long[] out);

  private static native int MXDatasetGetItems(
      long dataset, long index, long outputCount, long outputs);

  private static native int MXDatasetFree(long dataset);
}
