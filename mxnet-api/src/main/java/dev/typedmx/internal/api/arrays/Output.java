package dev.typedmx.internal.api.arrays;

import dev.typedmx.internal.ArrayHandle;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Writes little-endian numbers and elements to a stream, which it does not close. */
final class Output {
  private final OutputStream out;

  Output(OutputStream out) {
    this.out = out;
  }

  void bytes(byte[] bytes) throws IOException {
    out.write(bytes);
  }

  void int32(int value) throws IOException {
    out.write(ByteBuffer.allocate(4).order(ByteOrder.LITTLE_ENDIAN).putInt(value).array());
  }

  void int64(long... values) throws IOException {
    for (long value : values) {
      out.write(ByteBuffer.allocate(8).order(ByteOrder.LITTLE_ENDIAN).putLong(value).array());
    }
  }

  /** The array is held only while a piece is copied, so a slow stream stalls nobody who uses it. */
  void elements(ArrayHandle dense) throws IOException {
    long bytes = dense.layout().bytes();
    int width = dense.layout().dtype().byteSize();
    byte[] chunk = new byte[(int) Math.min(bytes, Encoding.CHUNK)];
    for (long done = 0; done < bytes; done += chunk.length) {
      long index = done / width;
      int length = (int) Math.min(bytes - done, chunk.length);
      dense.read(elements -> elements.readBytes(index, ByteBuffer.wrap(chunk, 0, length)));
      out.write(chunk, 0, length);
    }
  }
}
