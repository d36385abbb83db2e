package dev.typedmx.internal.repair;

import static dev.typedmx.internal.repair.Binary.call;
import static dev.typedmx.internal.repair.Binary.read;
import static dev.typedmx.internal.repair.Binary.write;

import com.sun.jna.Memory;
import com.sun.jna.Native;
import com.sun.jna.Pointer;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * One cache of kernels: a {@code std::unordered_map} that a single thread uses.
 *
 * <p>A kernel is dropped once 16 MB of kernels for new shapes have followed it. One that is made
 * again soon after that is not new, so a program with a fixed set of shapes ends up with all its
 * kernels, however large. MXNet's own limit would not do: it drops the newest.
 */
final class KernelCache {
  private static final long BUDGET = 16L << 20;
  // A kernel's code and descriptors, roughly.
  private static final long OVERHEAD = 64L << 10;
  private static final int REMEMBERED_KEYS = 512;
  private static final int MOST_ALIKE = 32;

  private static final long TABLE_BYTES = 0x38;
  private static final long TABLE_BUCKET_COUNT = 0x08;
  private static final long TABLE_FIRST = 0x10;
  private static final long TABLE_SIZE = 0x18;
  private static final long NODE_KEY_WORDS = 0x08;
  private static final long NODE_KEY_HASH = 0x20;

  private record Entry(long key, long born) {}

  private final long table;
  private final long destructor;
  private final Set<Long> recentKeys = new LinkedHashSet<>();
  private Map<Long, Entry> entries = Map.of();
  // Counts the bytes of kernels for new shapes.
  private long clock;
  private long lastBytes;

  KernelCache(long table, long destructor) {
    this.table = table;
    this.destructor = destructor;
  }

  /**
   * Drops what is stale. MXNet holds no reference into the table now. The new kernel's key cannot
   * be seen yet, so it is judged at the next call.
   *
   * @return the bytes of the last kernel if its shape was new, else 0
   */
  long beforeInsertion(long workspaceBytes) {
    long before = clock;
    Map<Long, Entry> all = new LinkedHashMap<>();
    for (long node = read(table + TABLE_FIRST); node != 0; node = read(node)) {
      Entry known = entries.get(node);
      all.put(node, known != null ? known : admit(node));
    }
    entries = all;
    lastBytes = workspaceBytes + OVERHEAD;
    List<Long> stale =
        all.entrySet().stream()
            .filter(entry -> clock - entry.getValue().born > BUDGET)
            .map(Map.Entry::getKey)
            .toList();
    if (!stale.isEmpty()) {
      stale.forEach(all::remove);
      relink(all.keySet());
      destroy(stale);
    }
    return clock - before;
  }

  private Entry admit(long node) {
    long hash = read(node + NODE_KEY_HASH);
    // The library's hash is the same for many shapes.
    long key =
        Binary.elements(node + NODE_KEY_WORDS, Long.BYTES)
            .map(Binary::read)
            .reduce(hash, (mixed, word) -> mixed * 0x9e3779b97f4a7c15L + word);
    Entry entry = new Entry(key, clock);
    // This leaves out some parameters, so a few kernels may share it. If many do, the parameters
    // keep changing, or hold NaN and are never found again.
    long alike = entries.values().stream().filter(other -> other.key == key).count();
    if (!recentKeys.remove(key) || alike >= MOST_ALIKE) {
      clock += lastBytes;
    }
    recentKeys.add(key);
    if (recentKeys.size() > REMEMBERED_KEYS) {
      recentKeys.remove(recentKeys.iterator().next());
    }
    return entry;
  }

  /** The nodes form one list, and each bucket points to the link before its first. */
  private void relink(Set<Long> nodes) {
    long buckets = read(table);
    long count = read(table + TABLE_BUCKET_COUNT);
    new Pointer(buckets).clear(count * Long.BYTES);
    long link = table + TABLE_FIRST;
    for (long node : nodes) {
      long bucket =
          buckets + Long.remainderUnsigned(read(node + NODE_KEY_HASH), count) * Long.BYTES;
      if (read(bucket) == 0) {
        write(bucket, link);
      }
      write(link, node);
      link = node;
    }
    write(link, 0);
    write(table + TABLE_SIZE, nodes.size());
  }

  /** Only the table's destructor knows what a node holds, so it gets a table of these. */
  private void destroy(List<Long> nodes) {
    try (Memory other = new Memory(TABLE_BYTES)) {
      other.clear();
      long address = Pointer.nativeValue(other);
      write(address, Native.malloc(Long.BYTES));
      write(address + TABLE_BUCKET_COUNT, 1);
      for (long node : nodes) {
        write(node, read(address + TABLE_FIRST));
        write(address + TABLE_FIRST, node);
      }
      call(destructor, address);
    }
  }
}
