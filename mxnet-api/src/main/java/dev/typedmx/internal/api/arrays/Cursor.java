package dev.typedmx.internal.api.arrays;

import java.io.IOException;
import java.nio.ByteBuffer;

/** A place in a range of a file, beyond which it does not read. */
final class Cursor extends Input {
  private final Content content;
  private final long end;
  private long position;

  Cursor(Content content, long start, long end) {
    this.content = content;
    this.position = start;
    this.end = end;
  }

  long position() {
    return position;
  }

  @Override
  long remaining() {
    return end - position;
  }

  @Override
  void fill(byte[] target, int length) throws IOException {
    content.read(position, ByteBuffer.wrap(target, 0, length));
    position += length;
  }

  /** Moves past some bytes, and gives a cursor that reads them. */
  Cursor take(long count) throws MalformedException {
    require(count);
    position += count;
    return new Cursor(content, position - count, position);
  }
}
