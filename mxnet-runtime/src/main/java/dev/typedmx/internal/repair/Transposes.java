package dev.typedmx.internal.repair;

/**
 * Lets MXNet 2.0 find its kernel for a transposition with no axes. It compares two lists of -1 axes
 * as 2^64 - 8 bytes, which differ somewhere, and so makes and keeps a new kernel for every call.
 */
final class Transposes {
  private static final long MEMCMP_SLOT = 0xda32e98;
  private static final long AFTER_COMPARING_AXES = 0x1c652a2;

  private Transposes() {}

  static void repair(Binary binary) {
    String code =
        String.join(
            " ",
            "48 83 fa f8 75 13 48 b8", // Leave unless the length is -8,
            Detour.word(binary.base() + AFTER_COMPARING_AXES),
            "48 39 04 24 75 03", // and that is the caller.
            "31 c0 c3"); // They are equal.
    Detour.through(binary.base() + MEMCMP_SLOT, binary.symbol("memcmp"), code);
  }
}
