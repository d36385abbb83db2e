package dev.typedmx.internal.api.arrays;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;

/** The bytes of a file or a stream: their number is known, and they can be read in any order. */
sealed interface Content extends Closeable {
  long size();

  /** Fills the buffer with bytes that are known to be there. */
  void read(long position, ByteBuffer target) throws IOException;

  /** A reader of some of the bytes. */
  default Cursor cursor(long start, long length) throws MalformedException {
    if (start < 0 || start > size()) {
      throw new MalformedException("it is cut short or garbled: it has no offset " + start);
    }
    if (length < 0 || length > size() - start) {
      throw MalformedException.cut(length, size() - start);
    }
    return new Cursor(this, start, start + length);
  }

  static Content of(Path file) throws IOException {
    long size = Files.size(file);
    return new OnDisk(FileChannel.open(file), size);
  }

  /** A short stream. */
  record InHeap(ByteBuffer bytes) implements Content {
    @Override
    public long size() {
      return bytes.limit();
    }

    @Override
    public void read(long position, ByteBuffer target) {
      target.put(bytes.slice((int) position, target.remaining()));
    }

    @Override
    public void close() {}
  }

  /** A file, or a long stream. */
  record OnDisk(FileChannel channel, long size) implements Content {
    @Override
    public void read(long position, ByteBuffer target) throws IOException {
      for (long at = position; target.hasRemaining(); ) {
        int count = channel.read(target, at);
        if (count < 0) {
          throw new MalformedException("it became shorter while it was being read");
        }
        at += count;
      }
    }

    @Override
    public void close() throws IOException {
      channel.close();
    }
  }
}
