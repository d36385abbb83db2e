package dev.typedmx.internal.memory;

import dev.typedmx.DType;
import dev.typedmx.Device;
import dev.typedmx.Shape;
import dev.typedmx.StorageType;
import dev.typedmx.internal.value.Elements;
import dev.typedmx.internal.value.Layout;
import dev.typedmx.internal.value.SparseFormat;
import java.nio.ByteBuffer;
import java.nio.LongBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A sparse array taken apart: a dense copy of its stored values, and its indices in Java.
 *
 * <p>The library's kernels trust indices, so every sparse array that we make passes through here.
 *
 * @param values the stored values, which close with these parts
 * @param indices the column of each value, or the position of each stored row
 * @param indptr where each row of a CSR matrix starts, then where the last ends; else empty
 */
@SuppressWarnings("ArrayRecordComponent") // Parts are never compared.
public record SparseParts(Layout layout, ArrayHandle values, long[] indices, long[] indptr)
    implements AutoCloseable {
  /** A sparse array with no owner yet, from parts that must keep to {@link SparseFormat}. */
  public static ArrayHandle assemble(
      Layout layout, ArrayHandle values, long[] indices, long[] indptr) {
    SparseFormat.validateExtents(layout, values.layout(), indices, indptr);
    SparseFormat.validateOrder(layout, indices, indptr);
    values.await();
    List<long[]> lists = isCsr(layout) ? List.of(indptr, indices) : List.of(indices);
    long[] lengths =
        lists.stream().mapToLong(list -> indices.length == 0 ? 0 : list.length).toArray();
    ArrayHandle sparse = new ArrayHandle(NativeArrays.create(layout, lengths), null);
    try {
      if (indices.length > 0) {
        setPart(sparse, NativeArrays.VALUES, values);
      }
      for (int i = 0; i < lists.size() && lists.get(i).length > 0; i++) {
        ArrayHandle list = indexArray(lists.get(i), layout.device());
        try {
          setPart(sparse, i, list);
        } finally {
          list.close();
        }
      }
      return sparse;
    } catch (RuntimeException | Error e) {
      sparse.close();
      throw e;
    }
  }

  public static SparseParts of(ArrayHandle sparse) {
    Layout layout = sparse.layout();
    sparse.await();
    long address = sparse.pin();
    try {
      long[] indices = getIndices(address, isCsr(layout) ? 1 : 0);
      long[] indptr = {};
      if (isCsr(layout)) {
        // A matrix of zeros may store nothing at all.
        indptr =
            indices.length == 0
                ? new long[Math.toIntExact(layout.shape().get(0) + 1)]
                : getIndices(address, 0);
      }
      ArrayHandle values =
          indices.length == 0
              ? ArrayHandle.create(layout.storedValues(0), Elements::clear)
              : new ArrayHandle(NativeArrays.getPart(address, NativeArrays.VALUES), null);
      // The library's sum of two CSR matrices keeps all the room that it might have needed.
      long used = isCsr(layout) ? indptr[indptr.length - 1] : indices.length;
      if (used >= 0 && used < indices.length && used < values.layout().shape().size()) {
        indices = Arrays.copyOf(indices, (int) used);
        values = shortened(values, layout.storedValues((int) used));
      }
      SparseParts parts = new SparseParts(layout, values, indices, indptr);
      try {
        // An operator on another thread may have written between the copies.
        SparseFormat.validateExtents(layout, values.layout(), indices, indptr);
        parts.sortColumns();
        SparseFormat.validateOrder(layout, indices, indptr);
        return parts;
      } catch (IllegalArgumentException e) {
        parts.close();
        throw new IllegalStateException(
            "The sparse array is malformed, or was written while being read", e);
      }
    } finally {
      sparse.unpin();
    }
  }

  /** Copies the first values, and closes the array that had them. */
  private static ArrayHandle shortened(ArrayHandle values, Layout fewer) {
    try {
      ByteBuffer bytes = ByteBuffer.allocate(Math.toIntExact(fewer.bytes()));
      values.read(stored -> stored.readBytes(0, bytes));
      return ArrayHandle.create(fewer, kept -> kept.writeBytes(0, bytes));
    } finally {
      values.close();
    }
  }

  /** Nothing makes the library's operators keep the columns of a row in order. */
  private void sortColumns() {
    int width = layout.dtype().byteSize();
    for (int row = 0; row + 1 < indptr.length; row++) {
      int from = (int) indptr[row];
      int to = (int) indptr[row + 1];
      if (IntStream.range(from + 1, to).allMatch(i -> indices[i - 1] <= indices[i])) {
        continue;
      }
      long[] columns = Arrays.copyOfRange(indices, from, to);
      Arrays.sort(indices, from, to);
      values.write(
          stored -> {
            ByteBuffer old = stored.readBytes(from, ByteBuffer.allocate(columns.length * width));
            for (int i = 0; i < columns.length; i++) {
              int place = Arrays.binarySearch(indices, from, to, columns[i]);
              stored.writeBytes(place, old.slice(i * width, width));
            }
          });
    }
  }

  /** Where an element is among the stored values, or -1 if it is not stored. */
  public long find(long position) {
    long rowSize = rowSize();
    long row = position / rowSize;
    long column = position % rowSize;
    if (isCsr(layout)) {
      return Math.max(
          -1,
          Arrays.binarySearch(
              indices, (int) indptr[(int) row], (int) indptr[(int) row + 1], column));
    }
    int stored = Arrays.binarySearch(indices, row);
    return stored < 0 ? -1 : stored * rowSize + column;
  }

  /** A dense copy on the host, with no owner; the library's own cast lacks some dtypes. */
  public ArrayHandle toDense() {
    return ArrayHandle.create(
        Layout.dense(layout.shape(), layout.dtype(), Device.cpu()),
        dense -> values.read(stored -> scatter(stored, dense)));
  }

  private Elements scatter(Elements stored, Elements dense) {
    dense.clear();
    long rowSize = rowSize();
    long run = isCsr(layout) ? 1 : rowSize;
    ByteBuffer bytes = ByteBuffer.allocate(Math.toIntExact(run * layout.dtype().byteSize()));
    int row = 0;
    for (int i = 0; i < indices.length; i++) {
      while (isCsr(layout) && indptr[row + 1] <= i) {
        row++;
      }
      dense.writeBytes(row * rowSize + indices[i] * run, stored.readBytes(i * run, bytes));
    }
    return dense;
  }

  @Override
  public void close() {
    values.close();
  }

  private long rowSize() {
    return layout.shape().size() / layout.shape().get(0);
  }

  private static boolean isCsr(Layout layout) {
    return layout.storageType() == StorageType.CSR;
  }

  private static ArrayHandle indexArray(long[] list, Device device) {
    return ArrayHandle.create(
        Layout.dense(Shape.of(list.length), DType.INT64, device),
        elements -> elements.write(0, LongBuffer.wrap(list)));
  }

  private static void setPart(ArrayHandle sparse, int part, ArrayHandle dense) {
    long address = dense.pin();
    try {
      NativeArrays.setPart(sparse.address, part, address);
    } finally {
      dense.unpin();
    }
  }

  private static long[] getIndices(long sparse, int part) {
    ArrayHandle copy = new ArrayHandle(NativeArrays.getPart(sparse, part), null);
    try {
      long[] list = new long[Math.toIntExact(copy.layout().shape().size())];
      return copy.read(
          elements -> {
            elements.read(0, LongBuffer.wrap(list));
            return list;
          });
    } finally {
      copy.close();
    }
  }
}
