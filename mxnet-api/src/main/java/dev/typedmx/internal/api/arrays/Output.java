package dev.typedmx.internal.api.arrays;

import dev.typedmx.Device;
import dev.typedmx.internal.memory.ArrayHandle;
import dev.typedmx.internal.value.Layout;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.function.BiConsumer;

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

  void elements(ArrayHandle dense) throws IOException {
    Layout layout = dense.layout();
    if (layout.device().type() == Device.Type.CPU) {
      // The array is held only while a piece is copied, so a slow stream stalls nobody who uses it.
      write(layout, (index, piece) -> dense.read(elements -> elements.readBytes(index, piece)));
      return;
    }
    // Each access to another device copies the whole array, so there must be only one.
    try {
      dense.read(
          host -> {
            try {
              write(layout, host::readBytes);
              return host;
            } catch (IOException e) {
              throw new UncheckedIOException(e);
            }
          });
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
  }

  private void write(Layout layout, BiConsumer<Long, ByteBuffer> reader) throws IOException {
    long bytes = layout.bytes();
    byte[] chunk = new byte[(int) Math.min(bytes, Encoding.CHUNK)];
    for (long done = 0; done < bytes; done += chunk.length) {
      int length = (int) Math.min(bytes - done, chunk.length);
      reader.accept(done / layout.dtype().byteSize(), ByteBuffer.wrap(chunk, 0, length));
      out.write(chunk, 0, length);
    }
  }
}
