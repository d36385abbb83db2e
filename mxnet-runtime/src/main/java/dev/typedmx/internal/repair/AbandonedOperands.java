package dev.typedmx.internal.repair;

import static dev.typedmx.internal.repair.Binary.call;
import static dev.typedmx.internal.repair.Binary.elements;
import static dev.typedmx.internal.repair.Binary.read;

import java.util.Map;

/**
 * Frees the operands of calls that failed or were skipped. MXNet 2.0 gives a queued call copies of
 * its arrays, which the call deletes itself, and so only if it gets that far.
 */
final class AbandonedOperands {
  private static final long RELEASE_SLOT = 0xda30348;
  private static final long RELEASE = 0x1265730;

  // A std::function has the address of its closure first. Its invoker tells which lambda that is.
  private static final int FUNCTION_BYTES = 0x20;
  private static final long FUNCTION_INVOKER = 0x18;
  private static final long WRAPS_ONE_CALL = 0x11f3ce0;
  private static final long WRAPS_MANY_CALLS = 0x11f7020;

  /** Where a closure has its two vectors of copies. */
  private record Copies(long inputs, long outputs) {}

  // For kernels of plain memory and of whole arrays, then for the same with a state.
  private static final Map<Long, Copies> CALLS =
      Map.of(
          0x126f1f0L, new Copies(0x38, 0x08),
          0x126f860L, new Copies(0x20, 0x38),
          0x126f240L, new Copies(0x58, 0x28),
          0x12700c0L, new Copies(0x20, 0x38));

  private final long base;

  private AbandonedOperands(long base) {
    this.base = base;
  }

  /** Makes the deletion empty the two vectors, so that a second one is harmless. */
  static AbandonedOperands install(Binary binary) {
    String code =
        String.join(
            " ",
            "ff 77 08 ff 37 48 8b 07 48 89 47 08", // Push the first's end and start, and empty it.
            "ff 76 08 ff 36 48 8b 06 48 89 46 08", // The same for the second.
            "48 8d 7c 24 10 48 89 e6 50 48 b8", // Delete what was pushed.
            Detour.word(binary.base() + RELEASE),
            "ff d0 48 83 c4 28 c3");
    Detour.through(binary.base() + RELEASE_SLOT, binary.base() + RELEASE, code);
    return new AbandonedOperands(binary.base());
  }

  /** Deletes what is left in the function of an operation that is over. */
  void free(long function) {
    long invoker = read(function + FUNCTION_INVOKER) - base;
    long closure = read(function);
    Copies copies = CALLS.get(invoker);
    if (copies != null) {
      call(read(base + RELEASE_SLOT), closure + copies.inputs, closure + copies.outputs);
    } else if (invoker == WRAPS_ONE_CALL) {
      free(closure);
    } else if (invoker == WRAPS_MANY_CALLS) {
      elements(read(closure), FUNCTION_BYTES).forEach(this::free);
    }
  }
}
