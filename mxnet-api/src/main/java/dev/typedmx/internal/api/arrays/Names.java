package dev.typedmx.internal.api.arrays;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.typedmx.internal.api.files.InputFile;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;

/** The names of arrays, as the bytes that files hold. */
final class Names {
  private Names() {}

  /** Reads UTF-8, or else the older encoding, so that different bytes stay different names. */
  static String decode(byte[] bytes, Charset older) {
    try {
      return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
    } catch (CharacterCodingException notUtf8) {
      return new String(bytes, older);
    }
  }

  /** Throws unless Python, too, will read the name back as it is. */
  static void check(String name) {
    if (name.indexOf('\0') >= 0 || !UTF_8.newEncoder().canEncode(name)) {
      throw new IllegalArgumentException(
          "Cannot save the name "
              + InputFile.quote(name)
              + ", which has a NUL or half of a surrogate pair");
    }
    if (name.getBytes(UTF_8).length > Limits.NAME_BYTES) {
      throw new IllegalArgumentException(
          "Cannot save the name "
              + InputFile.quote(name)
              + ": the limit is "
              + Limits.NAME_BYTES
              + " bytes");
    }
  }
}
