package dev.typedmx.internal.repair;

import com.sun.jna.NativeLibrary;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The way into this package. */
public final class Repairs {
  private static final String BUILD_20 = "253f6e82c9aa7c1924a1309ab42b273c9afc0816";
  private static final String BUILD_19 = "472988f6268780302be9ee15d6c53d9a07b534f5";

  private Repairs() {}

  /**
   * Repairs a library before its first call, if it is Apache's 2.0.0b1 or 1.9.1. When another class
   * loader has done so already, this one's repairs take over.
   *
   * @param avx512 whether oneDNN has its kernels for blocked dense weights here
   */
  public static Optional<Quarantine> apply(NativeLibrary library, boolean avx512) {
    return Binary.recognize(library, BUILD_19)
        .map(binary -> repair19(binary, avx512))
        .or(() -> Binary.recognize(library, BUILD_20).map(binary -> repair20(binary, avx512)));
  }

  private static @Nullable Quarantine repair19(Binary binary, boolean avx512) {
    if (avx512) {
      DenseWeights.repair(binary, DenseWeights.PLACES_19);
    }
    Allocations.repair19(binary);
    DtypeNames.repair(binary, DtypeNames.SLOT_19);
    Strides.repair(binary, Strides.SLOT_19, Strides.CREATE_DATA_19);
    Sums.repair(binary, Sums.SLOTS_19, Sums.LAST_PARAMETERS_19);
    CallLeaks.repair19(binary);
    KernelCaches.install(binary, KernelCaches.PLACES_19);
    return Quarantine.install(binary, Quarantine.PLACES_19, function -> {});
  }

  private static @Nullable Quarantine repair20(Binary binary, boolean avx512) {
    if (avx512) {
      DenseWeights.repair(binary, DenseWeights.PLACES_20);
    }
    Allocations.repair20(binary);
    DtypeNames.repair(binary, DtypeNames.SLOT_20);
    Strides.repair(binary, Strides.SLOT_20, Strides.CREATE_DATA_20);
    Sums.repair(binary, Sums.SLOTS_20, Sums.LAST_PARAMETERS_20);
    HugeBlocks.repair(binary);
    PaddedWeights.repair20(binary);
    CallLeaks.repair20(binary);
    KernelCaches.install(binary, KernelCaches.PLACES_20);
    return Quarantine.install(
        binary, Quarantine.PLACES_20, AbandonedOperands.install(binary)::free);
  }
}
