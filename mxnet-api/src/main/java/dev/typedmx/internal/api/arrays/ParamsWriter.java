package dev.typedmx.internal.api.arrays;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.typedmx.DType;
import dev.typedmx.Shape;
import dev.typedmx.StorageType;
import dev.typedmx.internal.memory.ArrayHandle;
import dev.typedmx.internal.memory.SparseParts;
import dev.typedmx.internal.value.Codes;
import dev.typedmx.internal.value.Layout;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Writes a {@code .params} file in the oldest version that holds its arrays and that 1.x wrote. */
final class ParamsWriter {
  private final Output out;
  private final int version;

  private ParamsWriter(Output out, int version) {
    this.out = out;
    this.version = version;
  }

  static void write(Map<String, ArrayHandle> arrays, OutputStream stream) throws IOException {
    // MXNet reads each version in a different shape mode, so a file must not mix them.
    boolean scalars =
        arrays.values().stream().anyMatch(array -> array.layout().shape().ndim() == 0);
    if (scalars
        && arrays.values().stream()
            .anyMatch(array -> array.layout().storageType() != StorageType.DENSE)) {
      throw new IllegalArgumentException(
          "MXNet cannot read a .params file that has both a 0-d array and a sparse one. Save them as .npz, or apart.");
    }
    new ParamsWriter(new Output(stream), scalars ? ParamsFormat.V3 : ParamsFormat.V2).file(arrays);
  }

  private void file(Map<String, ArrayHandle> arrays) throws IOException {
    out.int64(ParamsFormat.FILE, 0, arrays.size());
    for (ArrayHandle array : arrays.values()) {
      out.int32(version);
      out.int32(Codes.STORAGE_TYPES.indexOf(array.layout().storageType()));
      if (array.layout().storageType() == StorageType.DENSE) {
        describe(array.layout());
        out.elements(array);
      } else {
        sparse(array);
      }
    }
    List<String> names = List.copyOf(arrays.keySet());
    // What was a list in Python stays one.
    if (IntStream.range(0, names.size()).allMatch(i -> names.get(i).equals(Stored.nameAt(i)))) {
      out.int64(0);
      return;
    }
    out.int64(names.size());
    for (String name : names) {
      byte[] bytes = name.getBytes(UTF_8);
      out.int64(bytes.length);
      out.bytes(bytes);
    }
  }

  private void sparse(ArrayHandle array) throws IOException {
    try (SparseParts parts = SparseParts.of(array)) {
      List<long[]> lists =
          array.layout().storageType() == StorageType.CSR
              ? List.of(parts.indptr(), parts.indices())
              : List.of(parts.indices());
      shape(parts.values().layout().shape());
      describe(array.layout());
      for (long[] list : lists) {
        out.int32(Codes.DTYPES.indexOf(DType.INT64));
        shape(Shape.of(list.length));
      }
      out.elements(parts.values());
      for (long[] list : lists) {
        out.int64(list);
      }
    }
  }

  private void describe(Layout layout) throws IOException {
    shape(layout.shape());
    out.int32(Codes.CPU);
    out.int32(0);
    out.int32(Codes.DTYPES.indexOf(layout.dtype()));
  }

  private void shape(Shape shape) throws IOException {
    out.int32(shape.ndim());
    out.int64(shape.toArray());
  }
}
