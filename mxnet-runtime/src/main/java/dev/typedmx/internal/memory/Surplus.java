package dev.typedmx.internal.memory;

import dev.typedmx.internal.c.EngineApi;
import dev.typedmx.internal.repair.KernelCaches;
import dev.typedmx.internal.value.Codes;

/**
 * Gives freed memory back to the system after work on new shapes, which the next work may well not
 * have. Work on known shapes finds its blocks in the pool, and pays nothing.
 */
public final class Surplus {
  // Several layers' worth: one small result of varying length is no reason.
  private static final long NEW_KERNEL_BYTES = 512L << 10;

  private Surplus() {}

  /** Where some work starts. */
  public static long mark() {
    return KernelCaches.newBytes();
  }

  /** That work has freed its arrays. This never throws. */
  public static void releaseIfNewSince(long mark) {
    if (KernelCaches.newBytes() - mark >= NEW_KERNEL_BYTES) {
      EngineApi.MXStorageEmptyCache(Codes.CPU, 0);
      KernelCaches.trimHeap();
    }
  }
}
