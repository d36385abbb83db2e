package dev.typedmx.internal.repair;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.util.HexFormat;

/**
 * Gives bfloat16 a name in the library's messages. Without one, wording the error for a kernel that
 * cannot read that dtype raises a second error, which aborts the process.
 */
final class DtypeNames {
  static final long SLOT_20 = 0xda305a0;
  static final long SLOT_19 = 0x9497ff0;

  private static final String DTYPE_STRING = "_ZN7mshadow12dtype_stringEi";
  private static final String STRING_FROM_CHARS = "_ZNSsC1EPKcRKSaIcE";

  private DtypeNames() {}

  static void repair(Binary binary, long slot) {
    HexFormat hex = HexFormat.ofDelimiter(" ");
    String code =
        String.join(
            " ",
            "83 fe 0c 75 24", // The dtype is in esi. Leave unless it is bfloat16.
            "57 6a 00 48 b8", // Push the result's address, a NUL, and the name.
            hex.formatHex("bfloat16".getBytes(US_ASCII)),
            "50 48 89 e6 48 89 e2 48 b8", // Construct the result from those.
            Detour.word(binary.symbol(STRING_FROM_CHARS)),
            "ff d0 58 58 58 c3"); // Return its address.
    Detour.through(binary.base() + slot, binary.symbol(DTYPE_STRING), code);
  }
}
