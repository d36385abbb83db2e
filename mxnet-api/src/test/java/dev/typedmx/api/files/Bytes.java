package dev.typedmx.api.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Lays files out by hand, so that the readers are not tested against our own writers alone. */
final class Bytes {
  static final int V1 = 0xF993FAC8;
  static final int V2 = 0xF993FAC9;
  static final int V3 = 0xF993FACA;

  private final ByteArrayOutputStream out = new ByteArrayOutputStream();

  /** The start of a params file. */
  static Bytes params(long count) {
    return new Bytes().longs(0x112, 0, count);
  }

  static Bytes npy(String descr, String shape) {
    return npy(1, "{'descr': " + descr + ", 'fortran_order': False, 'shape': " + shape + ", }\n");
  }

  static Bytes npy(int version, String header) {
    Bytes bytes = new Bytes().text("\u0093NUMPY").little(version, 2);
    return bytes.little(header.length(), version == 1 ? 2 : 4).text(header);
  }

  /** An npy file of int32. */
  static byte[] vector(int... values) {
    return npy("'<i4'", "(" + values.length + ",)").ints(values).get();
  }

  /** A zip of names and contents in turn, deflated at a level. */
  static byte[] zip(int level, Object... members) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try (ZipOutputStream zip = new ZipOutputStream(out)) {
      zip.setLevel(level);
      for (int i = 0; i < members.length; i += 2) {
        ZipEntry entry = new ZipEntry((String) members[i]);
        entry.setTime(1L << 40);
        zip.putNextEntry(entry);
        zip.write((byte[]) members[i + 1]);
      }
    }
    return out.toByteArray();
  }

  static byte[] replace(byte[] file, String old, String replacement) {
    return new String(file, ISO_8859_1).replace(old, replacement).getBytes(ISO_8859_1);
  }

  /** Sets a 32-bit field of the first entry in a zip's directory. */
  static byte[] withEntryField(byte[] zip, int offset, int value) {
    int entry = new String(zip, ISO_8859_1).indexOf("PK\1\2");
    return ByteBuffer.wrap(zip.clone())
        .order(ByteOrder.LITTLE_ENDIAN)
        .putInt(entry + offset, value)
        .array();
  }

  Bytes ints(int... values) {
    IntStream.of(values).forEach(value -> little(value, 4));
    return this;
  }

  Bytes longs(long... values) {
    LongStream.of(values).forEach(value -> little(value, 8));
    return this;
  }

  Bytes shape(long... extents) {
    return ints(extents.length).longs(extents);
  }

  /** The end of a params file. */
  Bytes names(String... names) {
    longs(names.length);
    Stream.of(names).forEach(name -> longs(name.length()).text(name));
    return this;
  }

  /** One byte for each character. */
  Bytes text(String text) {
    return raw(text.getBytes(ISO_8859_1));
  }

  Bytes raw(byte[] bytes) {
    out.writeBytes(bytes);
    return this;
  }

  Bytes little(long value, int width) {
    IntStream.range(0, width).forEach(i -> out.write((int) (value >> (8 * i))));
    return this;
  }

  byte[] get() {
    return out.toByteArray();
  }
}
