package dev.typedmx.internal.repair;

import static dev.typedmx.internal.repair.Binary.call;
import static dev.typedmx.internal.repair.Binary.read;

import com.sun.jna.Memory;
import com.sun.jna.Pointer;

/**
 * Keeps blocks of 8 GB or more out of MXNet 2.0's pool of powers of two, whose table ends at 16 GB
 * and is not checked. A pool of the default kind allocates them, and they are freed at once.
 */
final class HugeBlocks {
  private static final String ROUND_POOL_METHODS =
      "_ZTVN5mxnet7storage20PooledStorageManagerINS0_11RoundPower2ENS0_15VectorContainerEEE";
  private static final String CREATE_POOL =
      "_ZN5mxnet7storage20CreateStorageManagerERKNS_7ContextEPKciPSs";
  private static final long FIRST_METHOD = 0x10;
  private static final long FREE = 0x08;
  private static final long DIRECT_FREE = 0x10;
  private static final long CPU_0 = 1;
  // mov rax, [rsi + the block's size]; shr rax, 33
  private static final String IS_HUGE = "48 8b 46 08 48 c1 e8 21";

  private HugeBlocks() {}

  static void repair(Binary binary) {
    long methods = binary.symbol(ROUND_POOL_METHODS) + FIRST_METHOD;
    long other = defaultPool(binary);
    Detour.unprotect(methods);
    Detour.through(
        methods,
        read(methods),
        // jz past these; mov rdi, other; jmp to its own method
        "%s 74 16 48 bf %s 48 b8 %s ff e0"
            .formatted(IS_HUGE, Detour.word(other), Detour.word(read(read(other)))));
    Detour.through(
        methods + FREE,
        read(methods + FREE),
        "%s 74 0c 48 b8 %s ff e0".formatted(IS_HUGE, Detour.word(read(methods + DIRECT_FREE))));
  }

  /** No environment variable has this device's name, so the library chooses the default kind. */
  private static long defaultPool(Binary binary) {
    try (Memory arguments = new Memory(32)) {
      long at = Pointer.nativeValue(arguments);
      arguments.setLong(0, CPU_0);
      call(binary.symbol("_ZNSsC1Ev"), at + 8);
      arguments.setString(16, "HUGE", "US-ASCII");
      return call(binary.symbol(CREATE_POOL), at, at + 16, 0, at + 8);
    }
  }
}
