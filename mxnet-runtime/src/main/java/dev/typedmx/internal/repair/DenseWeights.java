package dev.typedmx.internal.repair;

import java.util.List;

/**
 * Lets oneDNN choose the layout of a dense layer's weight, outside training.
 *
 * <p>MXNet does so only for batches of 16,384 rows. For fewer it asks for a row-major weight, which
 * oneDNN packs anew in every call. The function that decides this first reads a variable of the
 * environment, so that call returns to the function's other branch.
 */
final class DenseWeights {
  // MXNet's codes.
  private static final String FLOAT32 = "00";
  private static final String INT8 = "05";
  private static final String BFLOAT16 = "0c";

  /**
   * Where a build has the slot of {@code getenv}, the place that it returns to, and the other
   * branch; and where that function returns to in turn, for a layer of reals and of integers.
   *
   * @param frame the distances on the stack to that address and to the flag for training, in hex
   * @param dtype the start of an instruction that compares the weight's dtype
   */
  record Places(
      long slot,
      long asker,
      long branch,
      long reals,
      long integers,
      List<String> frame,
      String dtype) {}

  static final Places PLACES_20 =
      new Places(
          0xda48168,
          0x1bfa377,
          0x1bfa392,
          0x1bfab45,
          0x1bfa701,
          List.of("d0", "b8"),
          "83 7c 24 14");
  static final Places PLACES_19 =
      new Places(
          0x94acb78,
          0x1e391c8,
          0x1e39390,
          0x1e3a57d,
          0x1e3a204,
          List.of("f0", "c0"),
          "90 41 83 fd");

  private DenseWeights() {}

  static void repair(Binary binary, Places at) {
    long base = binary.base();
    Detour.through(
        base + at.slot,
        binary.symbol("getenv"),
        String.join(
            " ",
            choice(base, at, at.reals, FLOAT32),
            choice(base, at, at.reals, BFLOAT16),
            choice(base, at, at.integers, INT8)));
  }

  private static String choice(long base, Places at, long caller, String dtype) {
    return String.join(
        " ",
        "48 b8 " + Detour.word(base + at.asker),
        "48 39 04 24 75 50", // Leave unless that function calls,
        "48 b8 " + Detour.word(base + caller),
        "48 39 84 24 " + at.frame.get(0) + " 00 00 00 75 3c", // for a forward pass,
        "80 bc 24 " + at.frame.get(1) + " 00 00 00 00 75 32", // outside training,
        at.dtype + " " + dtype + " 75 2b", // with this dtype.
        "48 8b 45 00 48 0b 45 08 a8 3f 75 1f", // The extents, at rbp, must be whole blocks of 64,
        "48 8b 45 00 48 0f af 45 08 48 3d 00 40 00 00 72 0e", // and make 16,384 elements or more.
        "48 b8 " + Detour.word(base + at.branch),
        "48 89 04 24"); // mov [rsp], rax
  }
}
