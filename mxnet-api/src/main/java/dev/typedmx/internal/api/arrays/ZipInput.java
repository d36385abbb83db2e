package dev.typedmx.internal.api.arrays;

import java.io.IOException;
import java.util.zip.CRC32;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;
import java.util.zip.ZipEntry;
import org.jspecify.annotations.Nullable;

/** Unpacks a member of a zip archive, and checks its CRC as its last byte is read. */
final class ZipInput extends Input implements AutoCloseable {
  private final ZipMember member;
  private final Cursor packed;
  private final @Nullable Inflater inflater;
  private final CRC32 crc = new CRC32();
  private long remaining;

  ZipInput(ZipMember member, Cursor packed) {
    this.member = member;
    this.packed = packed;
    this.inflater = member.method() == ZipEntry.DEFLATED ? new Inflater(true) : null;
    this.remaining = member.size();
  }

  @Override
  long remaining() {
    return remaining;
  }

  @Override
  void fill(byte[] target, int length) throws IOException {
    if (inflater == null) {
      packed.fill(target, length);
    } else {
      inflate(inflater, target, length);
    }
    crc.update(target, 0, length);
    remaining -= length;
    if (remaining == 0 && crc.getValue() != member.crc()) {
      throw new MalformedException("it is damaged: its CRC does not match");
    }
  }

  private void inflate(Inflater from, byte[] target, int length) throws IOException {
    try {
      for (int done = 0; done < length; ) {
        int count = from.inflate(target, done, length - done);
        done += count;
        if (count > 0) {
          continue;
        }
        if (from.finished() || !from.needsInput() || packed.remaining() == 0) {
          throw new MalformedException("it is damaged: it unpacks to fewer bytes than it claims");
        }
        from.setInput(packed.bytes((int) Math.min(packed.remaining(), 1 << 14)));
      }
    } catch (DataFormatException e) {
      throw new MalformedException("it is damaged: " + e.getMessage(), e);
    }
  }

  @Override
  public void close() {
    if (inflater != null) {
      inflater.end();
    }
  }
}
