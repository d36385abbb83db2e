package dev.typedmx.internal.api.arrays;

import dev.typedmx.DType;
import dev.typedmx.Device;
import dev.typedmx.Shape;
import dev.typedmx.internal.api.ApiLine;
import dev.typedmx.internal.c.Libmxnet;
import dev.typedmx.internal.memory.ArrayHandle;
import dev.typedmx.internal.value.Elements;
import dev.typedmx.internal.value.Layout;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/** How the elements of a dense array lie in a file, and the way from there into memory. */
record Encoding(Shape shape, DType dtype, boolean bigEndian, boolean columnMajor) {
  /** Elements move in pieces of this many bytes, which every width divides. */
  static final int CHUNK = 1 << 18;

  long bytes() throws MalformedException {
    try {
      return Layout.dense(shape, dtype, Device.cpu()).bytes();
    } catch (IllegalArgumentException e) {
      throw new MalformedException("no array can have the shape " + shape, e);
    }
  }

  /** Makes the array, which has no owner yet. */
  ArrayHandle read(Input in, Device device) throws IOException {
    if (!ApiLine.LINE.has(dtype)) {
      throw new MalformedException(
          "MXNet %s has no %s arrays. Save it as int32 or int64, or use MXNet 2.0"
              .formatted(Libmxnet.version(), dtype.numpyName()));
    }
    in.require(bytes());
    Layout layout = Layout.dense(shape, dtype, device);
    if (!columnMajor || shape.ndim() < 2) {
      return inFileOrder(in, layout);
    }
    // As integers, the elements keep every bit, those of a NaN too.
    Shape words = Shape.of(bytes() / word().byteSize());
    ArrayHandle bits = inFileOrder(in, Layout.dense(words, word(), Device.cpu()));
    try {
      return ArrayHandle.create(layout, rows -> bits.read(columns -> reorder(columns, rows)));
    } finally {
      bits.close();
    }
  }

  private ArrayHandle inFileOrder(Input in, Layout layout) throws IOException {
    try {
      return ArrayHandle.create(layout, elements -> copy(in, layout.bytes(), elements));
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
  }

  private void copy(Input in, long bytes, Elements target) {
    byte[] chunk = new byte[(int) Math.min(bytes, CHUNK)];
    for (long done = 0; done < bytes; done += CHUNK) {
      int length = (int) Math.min(bytes - done, CHUNK);
      try {
        in.fill(chunk, length);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      if (bigEndian) {
        reverseEach(chunk, length);
      }
      target.writeBytes(done / dtype.byteSize(), ByteBuffer.wrap(chunk, 0, length));
    }
  }

  private void reverseEach(byte[] chunk, int length) {
    for (int start = 0; start < length; start += dtype.byteSize()) {
      for (int low = start, high = start + dtype.byteSize() - 1; low < high; low++, high--) {
        byte held = chunk[low];
        chunk[low] = chunk[high];
        chunk[high] = held;
      }
    }
  }

  /** The widest integer of which an element is a whole number. */
  private DType word() {
    return switch (dtype.byteSize()) {
      case 1 -> DType.INT8;
      case 2 -> ApiLine.LINE.has(DType.INT16) ? DType.INT16 : DType.INT8;
      case 4 -> DType.INT32;
      default -> DType.INT64;
    };
  }

  private Elements reorder(Elements columns, Elements rows) {
    long[] extents = shape.toArray();
    long[] strides = new long[extents.length];
    Arrays.setAll(strides, axis -> axis == 0 ? 1 : strides[axis - 1] * extents[axis - 1]);
    long[] place = new long[extents.length];
    int width = dtype.byteSize();
    int words = width / word().byteSize();
    long size = shape.size();
    int perChunk = (int) Math.min(size, CHUNK / width);
    // Each element is put as a long, whose spare bytes the next one covers.
    ByteBuffer chunk = ByteBuffer.allocate(perChunk * width + 8).order(ByteOrder.LITTLE_ENDIAN);
    long from = 0;
    for (long done = 0; done < size; done += perChunk) {
      int count = (int) Math.min(size - done, perChunk);
      for (int i = 0; i < count; i++) {
        for (int word = 0; word < words; word++) {
          chunk.putLong(i * width + word * width / words, columns.integerBits(from * words + word));
        }
        for (int axis = extents.length - 1; axis >= 0; axis--) {
          from += strides[axis];
          if (++place[axis] < extents[axis]) {
            break;
          }
          from -= strides[axis] * extents[axis];
          place[axis] = 0;
        }
      }
      rows.writeBytes(done, chunk.slice(0, count * width));
    }
    return rows;
  }
}
