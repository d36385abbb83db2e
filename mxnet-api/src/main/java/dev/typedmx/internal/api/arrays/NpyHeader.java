package dev.typedmx.internal.api.arrays;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.typedmx.Shape;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * What comes before the elements in an npy file: a mark, a version, and a Python dictionary.
 *
 * @param descr the content of the string that names the dtype, or the text of a list of fields
 */
record NpyHeader(String descr, boolean fortranOrder, Shape shape) {
  private static final byte[] MARK = "\u0093NUMPY".getBytes(ISO_8859_1);
  private static final int ALIGNMENT = 64;

  static boolean isMarked(byte[] start) {
    return Arrays.equals(Arrays.copyOf(start, MARK.length), MARK);
  }

  static NpyHeader read(Input in) throws IOException {
    return NpyDictionary.parse(dictionary(in));
  }

  /** Reads a header, without parsing its dictionary. */
  static String dictionary(Input in) throws IOException {
    byte[] start = in.bytes(MARK.length + 2);
    if (!isMarked(start)) {
      throw new MalformedException("an npy header is expected, and this is none");
    }
    int version = Byte.toUnsignedInt(start[MARK.length]);
    if (version < 1 || version > 3) {
      throw new MalformedException("it is npy version " + version + ", and only 1 to 3 are known");
    }
    int length =
        Limits.atMost(
            Limits.HEADER_BYTES, version == 1 ? in.uint16() : in.uint32(), "bytes of npy header");
    return new String(in.bytes(length), version == 3 ? UTF_8 : ISO_8859_1);
  }

  /** A header of version 1, which has room for any shape. */
  static byte[] write(String descrLiteral, Shape shape) {
    String dictionary =
        "{'descr': " + descrLiteral + ", 'fortran_order': False, 'shape': " + shape + ", }";
    int prefix = MARK.length + 4;
    String text =
        dictionary
            + " ".repeat(Math.floorMod(-(prefix + dictionary.length() + 1), ALIGNMENT))
            + "\n";
    return ByteBuffer.allocate(prefix + text.length())
        .order(ByteOrder.LITTLE_ENDIAN)
        .put(MARK)
        .put(new byte[] {1, 0})
        .putShort((short) text.length())
        .put(text.getBytes(ISO_8859_1))
        .array();
  }

  Encoding encoding() throws MalformedException {
    return new Encoding(shape, NpyTypes.parse(descr), descr.contains(">"), fortranOrder);
  }
}
