package dev.typedmx.internal.api.arrays;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.typedmx.internal.api.files.InputFile;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/** Opens a {@link ZipFile}, and checks the two things that it takes on trust. */
final class CheckedZip {
  // For names that are not marked as UTF-8, as in Python.
  private static final Charset UNMARKED = Charset.forName("IBM437");
  private static final int MARKED_AS_UTF_8 = 1 << 11;
  private static final int HEADER_MARK = 0x04034B50;
  private static final int HEADER_BYTES = 30;
  private static final int MOST_BYTES_BETWEEN_ENTRIES = 24;
  private static final int LONGEST_TAIL = 20 + 22 + 0xFFFF;

  private CheckedZip() {}

  static ZipFile open(Path file, Content content) throws IOException {
    checkCount(content);
    ZipFile zip = null;
    try {
      zip = new ZipFile(file.toFile(), UNMARKED);
      Limits.atMost(Limits.ARRAYS, zip.size(), "entries");
      checkNames(zip, content);
      return zip;
    } catch (IOException | RuntimeException e) {
      if (zip != null) {
        zip.close();
      }
      if (e instanceof ZipException
          || e instanceof EOFException
          || e instanceof IllegalArgumentException) {
        throw new MalformedException(
            "the zip is cut short, garbled, or not as np.savez and np.savez_compressed write it: "
                + e.getMessage(),
            e);
      }
      throw e;
    }
  }

  /** The zip command writes names in UTF-8 without saying so. */
  static String name(ZipEntry entry) {
    String name = entry.getName();
    return UNMARKED.newEncoder().canEncode(name)
        ? Names.decode(name.getBytes(UNMARKED), UNMARKED)
        : name;
  }

  /**
   * ZipFile takes memory for as many entries as a zip64 record claims, however short the file is.
   */
  private static void checkCount(Content content) throws IOException {
    int length = (int) Math.min(content.size(), LONGEST_TAIL);
    ByteBuffer tail = content.cursor(content.size() - length, length).buffer(length);
    String text = ISO_8859_1.decode(tail.duplicate()).toString();
    for (int at = text.indexOf("PK\6\7"); at >= 0; at = text.indexOf("PK\6\7", at + 1)) {
      long record = text.startsWith("PK\5\6", at + 20) ? tail.getLong(at + 8) : -1;
      if (record >= 0 && record <= content.size() - 40) {
        ByteBuffer end = content.cursor(record, 40).buffer(40);
        if (end.getInt(0) == 0x06064B50) {
          Limits.atMost(Limits.ARRAYS, end.getLong(32), "entries");
        }
      }
    }
  }

  /** No checksum covers the directory's names, but each is also in front of its entry. */
  private static void checkNames(ZipFile zip, Content content) throws IOException {
    Cursor in = content.cursor(0, content.size());
    int between = 0;
    while (between <= MOST_BYTES_BETWEEN_ENTRIES && in.remaining() >= HEADER_BYTES) {
      if (in.int32() != HEADER_MARK) {
        between += 4;
        continue;
      }
      ByteBuffer header = in.buffer(HEADER_BYTES - 4);
      Charset charset = (header.getChar(2) & MARKED_AS_UTF_8) != 0 ? UTF_8 : UNMARKED;
      String name = new String(in.bytes(header.getChar(22)), charset);
      ZipEntry entry = zip.getEntry(name);
      if (entry == null || entry.getCompressedSize() < 0) {
        throw new MalformedException(
            "the zip is garbled: its directory lacks the entry " + InputFile.quote(name));
      }
      in.take(header.getChar(24));
      in.take(entry.getCompressedSize());
      between = 0;
    }
  }
}
