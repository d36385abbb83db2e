package dev.typedmx.internal.repair;

import static dev.typedmx.internal.repair.Binary.read;
import static dev.typedmx.internal.repair.Binary.write;

import com.sun.jna.Native;
import com.sun.jna.NativeLibrary;
import com.sun.jna.Pointer;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Finds the caches in which MXNet keeps a kernel of oneDNN's for every shape that it has ever seen,
 * and has each trimmed as it grows. There is one for each kind of kernel and each thread.
 */
public final class KernelCaches {
  private static final String AT_THREAD_EXIT = "__cxa_thread_atexit";
  private static final String NEEDS_REHASH =
      "_ZNKSt8__detail20_Prime_rehash_policy14_M_need_rehashEmmm";

  // Every insertion into a hash table consults its load factor. We raise those of the caches by the
  // least amount, so that only theirs enter Java.
  private static final long LOAD_FACTOR = 0x20;
  private static final String IS_RAISED = "81 3f 00 00 80 3f"; // cmp dword [rdi], 1.0f
  private static final String ALWAYS = "48 83 fc 00"; // cmp rsp, 0

  /**
   * Where a build has the slots of those two functions and of {@code posix_memalign}, and where
   * oneDNN's allocator returns to from that.
   */
  record Places(long atThreadExit, long needsRehash, long memalign, long allocator) {}

  static final Places PLACES_20 = new Places(0xda208b0, 0xda50d38, 0xda35930, 0x8d6d6b2);
  static final Places PLACES_19 = new Places(0x948a4c0, 0x94b4320, 0x949c770, 0x625f5d2);

  // For programs that close no scope.
  private static final long BYTES_BETWEEN_TRIMS = 64L << 20;
  private static final AtomicLong NEW_BYTES = new AtomicLong();

  private final Map<Long, KernelCache> caches = new ConcurrentHashMap<>();
  // Finding a name takes a millisecond, and each new thread asks again.
  private final Map<Long, String> names = new ConcurrentHashMap<>();
  // Counts the bytes of the kernels' own workspaces, since the last insertion.
  private final long workspaces = Native.malloc(Long.BYTES);

  private KernelCaches() {
    write(workspaces, 0);
  }

  /** Counts the bytes of all the kernels that were made for new shapes. */
  public static long newBytes() {
    return NEW_BYTES.get();
  }

  /** Has malloc return its free pages. Kernels that are small and stay keep it from doing so. */
  public static void trimHeap() {
    NativeLibrary.getProcess().getFunction("malloc_trim").invokeInt(new Object[] {0L});
  }

  static void install(Binary binary, Places places) {
    long base = binary.base();
    // The class loader that came first knows the caches that exist, and keeps the job.
    if (Binary.nameAt(read(base + places.needsRehash)).isEmpty()) {
      return;
    }
    KernelCaches all = new KernelCaches();
    String count =
        String.join(
            " ",
            "48 b8 " + Detour.word(base + places.allocator),
            "48 39 04 24 75 1d", // Leave unless oneDNN calls,
            "48 83 fe 40 75 17", // with the alignment of a workspace,
            "48 81 fa 00 00 01 00 72 0e", // for 64 KB or more.
            "48 b8 " + Detour.word(all.workspaces),
            "f0 48 01 10"); // lock add [rax], rdx
    Detour.through(base + places.memalign, read(base + places.memalign), count);
    Detour.before(
        base + places.atThreadExit,
        binary.symbol(AT_THREAD_EXIT),
        ALWAYS,
        (destructor, object, unused) -> all.onNewThreadLocal(destructor, object));
    Detour.before(
        base + places.needsRehash,
        binary.symbol(NEEDS_REHASH),
        IS_RAISED,
        (loadFactor, buckets, size) -> all.onInsertion(loadFactor - LOAD_FACTOR));
  }

  private long onNewThreadLocal(long destructor, long object) {
    String name = names.computeIfAbsent(destructor, at -> Binary.nameAt(at).orElse(""));
    if (name.startsWith("_ZNSt13unordered_map") && name.contains("6OpHash")) {
      caches.put(object, new KernelCache(object, destructor));
      new Pointer(object).setFloat(LOAD_FACTOR, Math.nextUp(1f));
    }
    return 0;
  }

  private long onInsertion(long table) {
    KernelCache cache = caches.get(table);
    if (cache != null) {
      long bytes = read(workspaces);
      write(workspaces, 0);
      long added = cache.beforeInsertion(bytes);
      if (NEW_BYTES.addAndGet(added) % BYTES_BETWEEN_TRIMS < added) {
        trimHeap();
      }
    }
    return 0;
  }
}
