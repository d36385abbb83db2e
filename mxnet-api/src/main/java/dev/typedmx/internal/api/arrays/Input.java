package dev.typedmx.internal.api.arrays;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Bytes that are read in order, and whose number is known. Numbers are little-endian. */
abstract class Input {
  abstract long remaining();

  /** Reads bytes that are known to remain. */
  abstract void fill(byte[] target, int length) throws IOException;

  final void require(long count) throws MalformedException {
    if (count > remaining()) {
      throw MalformedException.cut(count, remaining());
    }
  }

  final byte[] bytes(int count) throws IOException {
    require(count);
    byte[] bytes = new byte[count];
    fill(bytes, count);
    return bytes;
  }

  /** The remaining bytes, for a parser that takes a stream. */
  final InputStream stream() {
    return new InputStream() {
      @Override
      public int read() throws IOException {
        return remaining() == 0 ? -1 : Byte.toUnsignedInt(bytes(1)[0]);
      }

      @Override
      public int read(byte[] target, int offset, int length) throws IOException {
        int count = (int) Math.min(length, remaining());
        System.arraycopy(bytes(count), 0, target, offset, count);
        return count == 0 && length > 0 ? -1 : count;
      }
    };
  }

  final ByteBuffer buffer(int count) throws IOException {
    return ByteBuffer.wrap(bytes(count)).order(ByteOrder.LITTLE_ENDIAN);
  }

  final int uint16() throws IOException {
    return buffer(2).getChar();
  }

  final int int32() throws IOException {
    return buffer(4).getInt();
  }

  final long uint32() throws IOException {
    return Integer.toUnsignedLong(int32());
  }

  final long int64() throws IOException {
    return buffer(8).getLong();
  }
}
