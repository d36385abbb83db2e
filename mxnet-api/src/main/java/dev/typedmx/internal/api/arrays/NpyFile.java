package dev.typedmx.internal.api.arrays;

import dev.typedmx.StorageType;
import dev.typedmx.internal.memory.ArrayHandle;
import java.io.IOException;
import java.io.OutputStream;
import java.util.LinkedHashMap;
import java.util.Map;

/** NumPy's file of one array. */
final class NpyFile {
  private NpyFile() {}

  /** Lists several arrays if {@code np.save} was called several times on one open file. */
  static Map<String, Stored> list(Content content) throws IOException {
    Cursor in = content.cursor(0, content.size());
    Map<String, Stored> arrays = new LinkedHashMap<>();
    do {
      long start = in.position();
      try {
        Encoding encoding = NpyHeader.read(in).encoding();
        Cursor elements = in.take(encoding.bytes());
        arrays.put(Stored.nameAt(arrays.size()), device -> encoding.read(elements, device));
      } catch (MalformedException e) {
        throw start == 0 ? e : e.in("in the bytes that follow an array, at offset " + start);
      }
      Limits.atMost(Limits.ARRAYS, arrays.size(), "arrays");
    } while (in.remaining() > 0);
    return arrays;
  }

  static void write(Map<String, ArrayHandle> arrays, OutputStream out) throws IOException {
    if (arrays.size() != 1) {
      throw new IllegalArgumentException(
          "An npy file holds one array, not " + arrays.size() + ". Save them as .npz.");
    }
    ArrayHandle array = arrays.values().iterator().next();
    if (array.layout().storageType() != StorageType.DENSE) {
      throw new IllegalArgumentException(
          "An npy file cannot hold a sparse array. Save it as .npz.");
    }
    write(array, new Output(out));
  }

  static void write(ArrayHandle dense, Output out) throws IOException {
    out.bytes(NpyHeader.write(NpyTypes.descr(dense.layout().dtype()), dense.layout().shape()));
    out.elements(dense);
  }
}
