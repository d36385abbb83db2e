package dev.typedmx.internal.api.arrays;

import dev.typedmx.Device;
import dev.typedmx.Shape;
import dev.typedmx.StorageType;
import dev.typedmx.internal.memory.ArrayHandle;
import dev.typedmx.internal.memory.SparseParts;
import dev.typedmx.internal.value.Elements;
import dev.typedmx.internal.value.Layout;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A sparse array in a file, as its dense parts.
 *
 * @param indptr null unless the array is CSR
 */
record StoredSparse(
    Shape shape, Stored values, Stored indices, @Nullable Stored indptr, Limits limits)
    implements Stored {
  @Override
  public ArrayHandle read(Device device) throws IOException {
    long[] positions = integers(indices);
    long[] starts = indptr == null ? new long[0] : rowStarts(indptr, positions.length);
    ArrayHandle stored = values.read(Device.cpu());
    try {
      StorageType storage = indptr == null ? StorageType.ROW_SPARSE : StorageType.CSR;
      Layout layout = new Layout(shape, stored.layout().dtype(), storage, device);
      if (positions.length == 0 && stored.layout().bytes() == 0) {
        // The library gives the values of an array of zeros any empty shape.
        return assemble(
            layout, ArrayHandle.create(layout.storedValues(0), none -> {}), positions, starts);
      }
      return indptr != null && canBeTidied(stored.layout(), positions, starts)
          ? tidied(layout, stored, positions, starts)
          : SparseParts.assemble(layout, stored, positions, starts);
    } catch (IllegalArgumentException e) {
      throw new MalformedException("the sparse array is not valid: " + e.getMessage(), e);
    } finally {
      stored.close();
    }
  }

  private long[] rowStarts(Stored part, int count) throws IOException {
    long[] starts = integers(part);
    if (starts.length > 0 || count > 0 || shape.ndim() != 2 || shape.get(0) < 0) {
      return starts;
    }
    // A matrix of zeros may store nothing at all.
    long[] zeros = allocate(shape.get(0) + 1);
    limits.claim(8L * zeros.length);
    return zeros;
  }

  private static boolean canBeTidied(Layout values, long[] columns, long[] starts) {
    return values.shape().equals(Shape.of(columns.length))
        && starts.length > 0
        && starts[0] == 0
        && starts[starts.length - 1] <= columns.length
        && IntStream.range(1, starts.length).allMatch(row -> starts[row - 1] <= starts[row]);
  }

  /** SciPy and MXNet both save rows with their columns in any order, and room that is unused. */
  private static ArrayHandle tidied(
      Layout layout, ArrayHandle values, long[] columns, long[] starts) throws MalformedException {
    long[] sorted = allocate(starts[starts.length - 1]);
    System.arraycopy(columns, 0, sorted, 0, sorted.length);
    for (int row = 1; row < starts.length; row++) {
      Arrays.sort(sorted, (int) starts[row - 1], (int) starts[row]);
    }
    if (Arrays.equals(sorted, columns)) {
      return SparseParts.assemble(layout, values, columns, starts);
    }
    ByteBuffer value = ByteBuffer.allocate(layout.dtype().byteSize());
    Consumer<Elements> filler =
        target ->
            values.read(
                source -> {
                  for (int row = 1; row < starts.length; row++) {
                    int from = (int) starts[row - 1];
                    int to = (int) starts[row];
                    for (int i = from; i < to; i++) {
                      target.writeBytes(
                          Arrays.binarySearch(sorted, from, to, columns[i]),
                          source.readBytes(i, value));
                    }
                  }
                  return target;
                });
    return assemble(
        layout, ArrayHandle.create(layout.storedValues(sorted.length), filler), sorted, starts);
  }

  /** Closes the values. */
  private static ArrayHandle assemble(
      Layout layout, ArrayHandle values, long[] indices, long[] starts) {
    try {
      return SparseParts.assemble(layout, values, indices, starts);
    } finally {
      values.close();
    }
  }

  /** Reads a part that is a list of integers. */
  static long[] integers(Stored part) throws IOException {
    ArrayHandle array = part.read(Device.cpu());
    try {
      Layout layout = array.layout();
      if (layout.dtype().isFloatingPoint() || layout.shape().ndim() != 1) {
        throw new MalformedException("a sparse array needs a list of integers, and has " + layout);
      }
      long[] list = allocate(layout.shape().size());
      return array.read(
          elements -> {
            Arrays.setAll(list, elements::integerBits);
            return list;
          });
    } finally {
      array.close();
    }
  }

  // Three such lists are held at once.
  private static long[] allocate(long length) throws MalformedException {
    long limit = Math.min(Integer.MAX_VALUE - 8, Runtime.getRuntime().maxMemory() / 8 / Long.BYTES);
    return new long
        [Limits.atMost(
            (int) limit,
            length,
            "sparse indices, which may fill an eighth of the Java heap (-Xmx)")];
  }
}
