package dev.typedmx.internal.api.arrays;

import java.io.EOFException;
import java.io.IOException;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/** The bytes of a zip's entry, whose CRC is checked as the last is read. */
final class ZipInput extends Input implements AutoCloseable {
  // No stream of the deflate format gives more for each byte.
  private static final int BEST_RATIO = 1032;

  private final ZipEntry entry;
  private final CheckedInputStream in;
  private long remaining;

  ZipInput(ZipFile zip, ZipEntry entry) throws IOException {
    this.entry = entry;
    remaining = entry.getSize();
    long packed = entry.getCompressedSize();
    if (entry.getMethod() == ZipEntry.STORED
        ? remaining != packed
        : remaining / BEST_RATIO > packed) {
      throw new MalformedException(
          "the zip is garbled: " + packed + " bytes cannot unpack to " + remaining);
    }
    in = new CheckedInputStream(zip.getInputStream(entry), new CRC32());
  }

  @Override
  long remaining() {
    return remaining;
  }

  @Override
  void fill(byte[] target, int length) throws IOException {
    try {
      if (in.readNBytes(target, 0, length) < length) {
        throw new EOFException("it unpacks to fewer bytes than it claims");
      }
    } catch (ZipException | EOFException e) {
      throw new MalformedException("it is damaged: " + e.getMessage(), e);
    }
    remaining -= length;
    if (remaining == 0 && in.getChecksum().getValue() != entry.getCrc()) {
      throw new MalformedException("it is damaged: its CRC does not match");
    }
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
