package dev.typedmx.internal.api.files;

import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.stream.LongStream;

/**
 * The RecordIO format. A frame is a magic number, a word with a kind and a length, and a payload
 * padded to four bytes. A record that holds the magic number is split there, into several frames.
 */
public final class Frames implements Closeable {
  private static final int MAGIC = 0xCED7230A;
  private static final int HEADER = 8;
  private static final int LENGTH_BITS = 29;
  private static final int MAX_LENGTH = (1 << LENGTH_BITS) - 1;
  private static final int WHOLE = 0;
  private static final int FIRST = 1;
  private static final int MIDDLE = 2;
  private static final int LAST = 3;

  private final Path file;
  private final FileChannel channel;
  private final long size;

  private record Frame(long payload, int length, boolean last) {
    long end() {
      return payload + length + (-length & 3);
    }
  }

  /** Opens a file to read. */
  public Frames(Path file) throws IOException {
    InputFile.check(file);
    this.file = file;
    this.channel = FileChannel.open(file);
    this.size = channel.size();
  }

  /** Writes a record, and tells how many bytes that took. */
  public static long write(OutputStream out, byte[] record) throws IOException {
    if (record.length > MAX_LENGTH) {
      throw new IllegalArgumentException(
          "A record holds less than 512 MiB, but this has " + record.length + " bytes");
    }
    ByteBuffer words = ByteBuffer.wrap(record).order(ByteOrder.LITTLE_ENDIAN);
    long written = 0;
    int from = 0;
    for (int at = 0; at + 4 <= record.length; at += 4) {
      if (words.getInt(at) == MAGIC) {
        written += write(out, from == 0 ? FIRST : MIDDLE, record, from, at - from);
        from = at + 4;
      }
    }
    return written + write(out, from == 0 ? WHOLE : LAST, record, from, record.length - from);
  }

  private static int write(OutputStream out, int kind, byte[] record, int from, int length)
      throws IOException {
    out.write(words(HEADER).putInt(MAGIC).putInt(kind << LENGTH_BITS | length).array());
    out.write(record, from, length);
    out.write(new byte[-length & 3]);
    return HEADER + length + (-length & 3);
  }

  /** The file's length in bytes. */
  public long size() {
    return size;
  }

  /** Where each record starts, which proves that the file is whole. */
  public long[] offsets() throws IOException {
    LongStream.Builder offsets = LongStream.builder();
    for (long at = 0; at < size; ) {
      offsets.add(at);
      Frame frame = frame(at, true);
      for (long length = frame.length(); !frame.last(); ) {
        frame = frame(frame.end(), false);
        length += 4L + frame.length();
        checkLength(at, length);
      }
      at = frame.end();
    }
    return offsets.build().toArray();
  }

  /** The record that starts at an offset. */
  public byte[] record(long offset) throws IOException {
    Frame frame = frame(offset, true);
    byte[] first = read(frame.payload(), frame.length()).array();
    if (frame.last()) {
      return first;
    }
    ByteArrayOutputStream joined = new ByteArrayOutputStream();
    joined.write(first);
    while (!frame.last()) {
      frame = frame(frame.end(), false);
      checkLength(offset, joined.size() + 4L + frame.length());
      joined.write(words(4).putInt(MAGIC).array());
      joined.write(read(frame.payload(), frame.length()).array());
    }
    return joined.toByteArray();
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }

  private void checkLength(long offset, long length) throws IOException {
    if (length > MAX_LENGTH) {
      throw InputFile.atOffset(file, offset, "the record is longer than the limit of 512 MiB");
    }
  }

  private Frame frame(long at, boolean starts) throws IOException {
    ByteBuffer header = read(at, HEADER);
    int kind = header.getInt(4) >>> LENGTH_BITS;
    if (header.getInt(0) != MAGIC || kind > LAST || starts != (kind <= FIRST)) {
      throw InputFile.atOffset(
          file,
          at,
          "no record "
              + (starts ? "starts" : "goes on")
              + " here: the file is garbled, or is not RecordIO");
    }
    Frame frame =
        new Frame(at + HEADER, header.getInt(4) & MAX_LENGTH, kind == WHOLE || kind == LAST);
    if (frame.end() > size) {
      throw cut(at);
    }
    return frame;
  }

  private ByteBuffer read(long at, int length) throws IOException {
    ByteBuffer bytes = words(length);
    while (bytes.hasRemaining()) {
      if (channel.read(bytes, at + bytes.position()) < 0) {
        throw cut(at);
      }
    }
    return bytes;
  }

  private IOException cut(long at) {
    return InputFile.atOffset(file, at, "the file is cut short in this record; copy it again");
  }

  private static ByteBuffer words(int bytes) {
    return ByteBuffer.allocate(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }
}
