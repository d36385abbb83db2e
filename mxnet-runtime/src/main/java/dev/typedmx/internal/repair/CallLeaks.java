package dev.typedmx.internal.repair;

/**
 * Steers calls past two places at which they would lose memory every time.
 *
 * <p>On 2.0, the kernel for {@code transpose} with no axes would never be found again, since its
 * key does not equal itself.
 */
final class CallLeaks {
  private static final String SUPPORTS_JOIN =
      "_ZN5mxnet2op%sConcatERKSt6vectorINS_7NDArrayESaIS2_EE";

  private CallLeaks() {}

  static void repair20(Binary binary) {
    // The key of a transposition with no axes compares two lists of -1 axes as 2^64 - 8 bytes,
    // which differ somewhere. So every call makes and keeps a kernel.
    String ifOfThatLength = "48 83 fa f8 75 13 "; // cmp rdx, -8; jne to the function
    answerZero(binary, 0xda32e98, "memcmp", 0x1c652a2, ifOfThatLength);
    avoidJoinGradient(binary, 0xda25c18, "17SupportDNNL", 0x1b6a56c);
  }

  static void repair19(Binary binary) {
    avoidJoinGradient(binary, 0x94b2d58, "19SupportMKLDNN", 0x1b68bd8);
  }

  /** oneDNN's gradient of a join never frees a descriptor of each input. The plain one is used. */
  private static void avoidJoinGradient(Binary binary, long slot, String name, long caller) {
    answerZero(binary, slot, SUPPORTS_JOIN.formatted(name), caller, "");
  }

  /** Has a function give 0 to the one call that returns to this place. */
  private static void answerZero(
      Binary binary, long slot, String function, long caller, String condition) {
    // mov rax, caller; cmp [rsp], rax; jne to the function; xor eax, eax; ret
    String code =
        "48 b8 %s 48 39 04 24 75 03 31 c0 c3".formatted(Detour.word(binary.base() + caller));
    Detour.through(binary.base() + slot, binary.symbol(function), condition + code);
  }
}
