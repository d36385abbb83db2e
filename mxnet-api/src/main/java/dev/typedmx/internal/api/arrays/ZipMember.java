package dev.typedmx.internal.api.arrays;

import java.io.IOException;
import java.util.zip.ZipEntry;

/**
 * A file in a zip archive, as the directory describes it.
 *
 * @param offset where its local header is
 */
record ZipMember(
    String name, int flags, int method, long crc, long packedSize, long size, long offset) {
  private static final int LOCAL_HEADER = 0x04034B50;
  private static final int ENCRYPTED = 1;
  // No stream of the deflate format gives more for each byte.
  private static final int BEST_RATIO = 1032;

  /** The bytes as they are in the archive. */
  Cursor packed(Content content) throws IOException {
    Cursor in = content.cursor(offset, Math.max(0, content.size() - offset));
    if (in.int32() != LOCAL_HEADER) {
      throw new MalformedException("the zip is garbled: no entry starts at offset " + offset);
    }
    in.take(22); // What the directory also says, and always knows.
    int nameLength = in.uint16();
    int extraLength = in.uint16();
    // No checksum covers a name, but it is stored twice.
    if (!ZipDirectory.name(in.bytes(nameLength)).equals(name)) {
      throw new MalformedException(
          "the zip is garbled: the entry at offset " + offset + " has two names");
    }
    in.take(extraLength);
    return in.take(packedSize);
  }

  ZipInput open(Content content) throws IOException {
    if ((flags & ENCRYPTED) != 0) {
      throw new MalformedException("it is encrypted. Unpack it with its password first");
    }
    if (method != ZipEntry.STORED && method != ZipEntry.DEFLATED) {
      throw new MalformedException(
          "it is compressed by zip method "
              + method
              + ". Save it with np.savez or np.savez_compressed");
    }
    if (method == ZipEntry.STORED ? size != packedSize : size / BEST_RATIO > packedSize) {
      throw new MalformedException(
          "the zip is garbled: " + packedSize + " bytes cannot unpack to " + size);
    }
    return new ZipInput(this, packed(content));
  }
}
