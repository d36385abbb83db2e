package dev.typedmx.internal.memory;

import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * A native object that is freed exactly once: when it is closed and no call has it pinned. Each
 * kind of object has a subclass, whose instances go to {@link Owner#own}.
 */
public abstract class Handle extends Owned {
  private static final AtomicLong LIVE = new AtomicLong();

  public final long address;

  // Guarded by this.
  int pins;
  Collector.@Nullable Entry tracking;
  private boolean freed;

  protected Handle(long address) {
    if (address == 0) {
      throw new IllegalArgumentException("A native handle cannot be NULL");
    }
    this.address = address;
    LIVE.incrementAndGet();
  }

  /** How many handles have not been freed. */
  public static long live() {
    return LIVE.get();
  }

  /** Frees the native object. It can run on any thread, and must not throw. */
  protected abstract void free(long address);

  /** What users call this kind of object, such as "array". */
  protected abstract String noun();

  /** Roughly how much native memory freeing this would release. */
  public long nativeBytes() {
    return 0;
  }

  /**
   * Keeps the native object alive until {@link #unpin}. The object that uses this handle must stay
   * reachable until this method returns.
   */
  public long pin() {
    if (!tryPin()) {
      throw closedError();
    }
    return address;
  }

  /** Gives the address to a cache that never frees it. It is no leak, so it is not counted. */
  public final long keepForever() {
    LIVE.decrementAndGet();
    return pin();
  }

  public final void unpin() {
    synchronized (this) {
      pins--;
    }
    if (isClosed()) {
      onClose();
    }
  }

  public final synchronized boolean tryPin() {
    if (isClosed()) {
      return false;
    }
    pins++;
    return true;
  }

  public final void checkOpen() {
    if (isClosed()) {
      throw closedError();
    }
  }

  public final IllegalStateException closedError() {
    return new IllegalStateException(
        "The " + noun() + " is closed. To keep it beyond its scope, have an outer scope adopt it.");
  }

  @Override
  final void onClose() {
    Collector.Entry entry;
    synchronized (this) {
      if (pins > 0 || freed) {
        return;
      }
      freed = true;
      entry = tracking;
    }
    free(address);
    LIVE.decrementAndGet();
    if (entry != null) {
      Collector.forget(entry);
    }
  }
}
