package dev.typedmx.internal.memory;

import dev.typedmx.internal.c.OsThread;
import java.lang.ref.PhantomReference;
import java.lang.ref.ReferenceQueue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Closes handles whose Java objects have become unreachable. The garbage collector cannot see
 * native memory, so this counts it, and asks for a collection whenever it has doubled.
 */
final class Collector {
  private static final long HEADROOM = 64L << 20;
  // What a handle costs apart from its data, so that tiny arrays are bounded too.
  private static final long OVERHEAD = 1024;
  // Keeps the sums from overflowing on arrays too large ever to be allocated.
  private static final long LARGEST = 1L << 40;

  private static final ReferenceQueue<Object> UNREACHABLE = new ReferenceQueue<>();
  private static final Set<Entry> ENTRIES = ConcurrentHashMap.newKeySet();
  private static final AtomicLong BYTES = new AtomicLong();
  // The least that BYTES has been since the last collection that we asked for.
  private static final AtomicLong SURVIVING = new AtomicLong();

  static {
    OsThread.daemon("typedmx-collector", Collector::closeForever).start();
  }

  private Collector() {}

  static final class Entry extends PhantomReference<Object> {
    private final Handle handle;
    private final long bytes;

    private Entry(Object user, Handle handle, long bytes) {
      super(user, UNREACHABLE);
      this.handle = handle;
      this.bytes = bytes;
    }
  }

  static void track(Handle handle, Object user) {
    long bytes = Math.min(handle.nativeBytes(), LARGEST) + OVERHEAD;
    synchronized (handle) {
      if (handle.tracking != null || handle.isClosed()) {
        return;
      }
      handle.tracking = new Entry(user, handle, bytes);
      ENTRIES.add(handle.tracking);
      BYTES.addAndGet(bytes);
    }
    // Busy threads share the closing, so that they cannot outrun the one that does nothing else.
    while (UNREACHABLE.poll() instanceof Entry entry) {
      entry.handle.close();
    }
    if (isOverBudget()) {
      collect();
    }
  }

  static void forget(Entry entry) {
    ENTRIES.remove(entry);
    entry.clear();
    SURVIVING.accumulateAndGet(BYTES.addAndGet(-entry.bytes), Math::min);
  }

  private static boolean isOverBudget() {
    return BYTES.get() > 2 * SURVIVING.get() + HEADROOM;
  }

  private static synchronized void collect() {
    if (isOverBudget()) {
      System.gc();
      // References are cleared at once but queued later.
      for (Entry entry : ENTRIES) {
        if (entry.refersTo(null)) {
          entry.handle.close();
        }
      }
      SURVIVING.set(BYTES.get());
    }
  }

  private static void closeForever() {
    try {
      while (true) {
        ((Entry) UNREACHABLE.remove()).handle.close();
      }
    } catch (InterruptedException e) {
      // Whoever wants this thread gone may have that: track() still does the closing.
      Thread.currentThread().interrupt();
    }
  }
}
