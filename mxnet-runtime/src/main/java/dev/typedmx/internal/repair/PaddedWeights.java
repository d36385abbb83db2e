package dev.typedmx.internal.repair;

/**
 * Lets a fused convolution of MXNet 2.0 take a kernel that pads its weight to whole blocks.
 *
 * <p>MXNet passes over those, as a plain convolution reorders its weight in place. It then ends at
 * slower ones, in other layouts. The fused operator keeps a copy of the size that the kernel asks
 * for, so for it the call that measures the weight returns past the comparison.
 */
final class PaddedWeights {
  // Measuring an array first asks whether it is blocked.
  private static final long IS_BLOCKED_SLOT = 0xda2e0c0;
  private static final long MEASURER = 0x1be5861;
  private static final long COMPARISON = 0x1be5bc4;
  private static final long ACCEPTED = 0x1be5bcd;

  private PaddedWeights() {}

  static void repair20(Binary binary) {
    long base = binary.base();
    Detour.through(
        base + IS_BLOCKED_SLOT,
        binary.symbol("_ZNK5mxnet7NDArray5Chunk6IsDNNLEv"),
        String.join(
            " ",
            "48 b8 " + Detour.word(base + MEASURER),
            "48 39 04 24 75 2c", // Leave unless an array is measured,
            "48 b8 " + Detour.word(base + COMPARISON),
            "48 39 44 24 20 75 1b", // for that comparison,
            "49 8b 06 83 b8 68 01 00 00 00", // and the layer's options, behind r14,
            "74 0f", // have one of the four flags for an absorbed layer.
            "48 b8 " + Detour.word(base + ACCEPTED),
            "48 89 44 24 20")); // mov [rsp + 32], rax
  }
}
