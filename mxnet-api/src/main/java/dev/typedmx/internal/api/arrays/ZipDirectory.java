package dev.typedmx.internal.api.arrays;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;

/**
 * Reads the directory at the end of a zip archive. The JDK's readers will not do: one checks no CRC
 * and needs a named file, and the other takes an archive that was cut for a shorter one.
 */
final class ZipDirectory {
  private static final int ENTRY = 0x02014B50;
  private static final int END = 0x06054B50;
  private static final int END64 = 0x06064B50;
  private static final int LOCATOR64 = 0x07064B50;
  private static final int END_BYTES = 22;
  private static final int LOCATOR_BYTES = 20;
  private static final int EXTRA64 = 1;
  // Stands for a number that is in the entry's zip64 field.
  private static final long WIDE = 0xFFFFFFFFL;

  private ZipDirectory() {}

  static List<ZipMember> read(Content content) throws IOException {
    long end = findEnd(content);
    Cursor in = content.cursor(end + 10, END_BYTES - 10);
    long count = in.uint16();
    long size = in.uint32();
    long start = in.uint32();
    if (end >= LOCATOR_BYTES && content.cursor(end - LOCATOR_BYTES, 4).int32() == LOCATOR64) {
      in = content.cursor(content.cursor(end - LOCATOR_BYTES + 8, 8).int64(), 56);
      expect(in, END64);
      in.take(28);
      count = in.int64();
      size = in.int64();
      start = in.int64();
    }
    Limits.atMost(Limits.ARRAYS, count, "entries");
    Cursor directory = content.cursor(start, size);
    List<ZipMember> members = new ArrayList<>();
    while (directory.remaining() > 0) {
      members.add(entry(directory));
      Limits.atMost(Limits.ARRAYS, members.size(), "entries");
    }
    // Writers without zip64 let the count wrap, or stop at its highest.
    if (count != members.size()
        && count != members.size() % 0x10000
        && count != Math.min(members.size(), 0xFFFF)) {
      throw new MalformedException(
          "the zip is garbled: it claims " + count + " entries, and has " + members.size());
    }
    return members;
  }

  static String name(byte[] bytes) {
    return Names.decode(bytes, Charset.forName("IBM437"));
  }

  /** Only a comment, of up to 64 KiB, follows the last record. */
  private static long findEnd(Content content) throws IOException {
    int length = (int) Math.min(content.size(), END_BYTES + 0xFFFF);
    ByteBuffer tail = content.cursor(content.size() - length, length).buffer(length);
    for (int at = length - END_BYTES; at >= 0; at--) {
      if (tail.getInt(at) == END && at + END_BYTES + tail.getChar(at + END_BYTES - 2) <= length) {
        return content.size() - length + at;
      }
    }
    throw new MalformedException("it is cut short or garbled: the zip has no directory at its end");
  }

  private static ZipMember entry(Cursor in) throws IOException {
    expect(in, ENTRY);
    ByteBuffer fixed = in.buffer(42);
    String name = name(in.bytes(fixed.getChar(24)));
    Cursor wide = zip64Field(in.take(fixed.getChar(26)));
    in.take(fixed.getChar(28)); // The comment.
    long size = number(fixed.getInt(20), wide);
    long packedSize = number(fixed.getInt(16), wide);
    long offset = number(fixed.getInt(38), wide);
    return new ZipMember(
        name,
        fixed.getChar(4),
        fixed.getChar(6),
        Integer.toUnsignedLong(fixed.getInt(12)),
        packedSize,
        size,
        offset);
  }

  private static Cursor zip64Field(Cursor extra) throws IOException {
    while (extra.remaining() >= 4) {
      int kind = extra.uint16();
      Cursor field = extra.take(extra.uint16());
      if (kind == EXTRA64) {
        return field;
      }
    }
    return extra;
  }

  private static long number(int narrow, Cursor wide) throws IOException {
    long number =
        Integer.toUnsignedLong(narrow) == WIDE ? wide.int64() : Integer.toUnsignedLong(narrow);
    if (number < 0) {
      throw new MalformedException("the zip is garbled: its directory has a negative number");
    }
    return number;
  }

  private static void expect(Cursor in, int mark) throws IOException {
    long start = in.position();
    if (in.int32() != mark) {
      throw new MalformedException("the zip's directory is garbled at offset " + start);
    }
  }
}
