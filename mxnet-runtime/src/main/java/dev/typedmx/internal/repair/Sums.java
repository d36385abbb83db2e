package dev.typedmx.internal.repair;

/**
 * Keeps a total infinite once a term is. The NumPy operators carry a rounding error from term to
 * term, which an infinite term makes NaN, and the total with it. The classic operators have the
 * same kernels with a check for that, so those take their place.
 */
final class Sums {
  // Those of NumPy's kernels for sums, then for means.
  static final long[] SLOTS_20 = {0xda49540, 0xda2bfc0};
  static final long[] SLOTS_19 = {0x9487b48, 0x9487dd8};
  static final String LAST_PARAMETERS_20 = "EPKNS2_6TensorIT_Li1EcEEi";
  static final String LAST_PARAMETERS_19 = "E";

  private static final String CLASSIC =
      "_ZN5mxnet2op21ReduceAxesComputeImplIN7mshadow3cpuENS2_3red3sumELb0ELb%sENS0_10mshadow_op8identityEEEvRKNS_9OpContextERKSt6vectorINS_5TBlobESaISC_EERKSB_INS_9OpReqTypeESaISH_EESG_RKNS_6TShape%s";

  private Sums() {}

  static void repair(Binary binary, long[] slots, String lastParameters) {
    for (int divides = 0; divides < slots.length; divides++) {
      long classic = binary.symbol(CLASSIC.formatted(divides, lastParameters));
      Binary.write(binary.base() + slots[divides], classic);
    }
  }
}
