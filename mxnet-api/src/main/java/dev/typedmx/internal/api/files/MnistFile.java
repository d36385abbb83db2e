package dev.typedmx.internal.api.files;

import dev.typedmx.Shape;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Path;

/** An array of unsigned bytes, read whole from a file in MNIST's format, which may be gzipped. */
public final class MnistFile {
  private static final int UNSIGNED_BYTES = 0x0800;

  private final Shape shape;
  private final byte[] values;

  /** Reads a file that must have so many axes: 3 for images, and 1 for labels. */
  public MnistFile(Path file, int ndim) throws IOException {
    int start = 4 + 4 * ndim;
    try (InputStream in = InputFile.bytes(file)) {
      ByteBuffer header = ByteBuffer.wrap(read(file, in, 0, start));
      if (header.remaining() < start || header.getInt() != UNSIGNED_BYTES + ndim) {
        throw InputFile.atOffset(
            file, 0, "this is not an MNIST file of " + (ndim == 1 ? "labels" : "images"));
      }
      long[] extents = new long[ndim];
      double size = 1;
      for (int axis = 0; axis < ndim; axis++) {
        extents[axis] = Integer.toUnsignedLong(header.getInt());
        size *= (double) extents[axis];
      }
      shape = Shape.of(extents);
      if (size < 1 || size > Integer.MAX_VALUE - 8) {
        throw InputFile.atOffset(file, 4, "the shape " + shape + " is empty, or 2 GiB or more");
      }
      values = read(file, in, start, (int) size);
      long end = (long) start + values.length;
      if (values.length < size || read(file, in, end, 1).length > 0) {
        String fault = values.length < size ? "ends before" : "goes on after";
        throw InputFile.atOffset(file, end, "the file " + fault + " the end of its shape " + shape);
      }
    }
  }

  /** The extents. */
  public Shape shape() {
    return shape;
  }

  /** An element, by its row-major index. */
  public int get(int index) {
    return values[index] & 0xFF;
  }

  private static byte[] read(Path file, InputStream in, long at, int most) throws IOException {
    try {
      return in.readNBytes(most);
    } catch (IOException e) {
      throw new IOException(file + ", offset " + at + " or later: " + e.getMessage(), e);
    }
  }
}
