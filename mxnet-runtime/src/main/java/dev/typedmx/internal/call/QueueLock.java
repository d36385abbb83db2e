package dev.typedmx.internal.call;

import dev.typedmx.internal.c.OsThread;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Supplier;

/**
 * Held for reading while work is queued. No error may arrive between our finding the failed arrays
 * and the wait for everything, which without a quarantine erases all errors.
 *
 * <p>Work that overwrites an array is queued under the write lock. The engine enters a call in the
 * queue of each of its arrays in turn, so two calls that are entered at once, and conflict on two
 * arrays, can each be first in one queue and wait for each other for ever.
 */
public final class QueueLock {
  private static final ReadWriteLock LOCK = new ReentrantReadWriteLock();

  public static final Lock READ = LOCK.readLock();
  public static final Lock WRITE = LOCK.writeLock();

  private QueueLock() {}

  /** Makes native calls that look names up, on a platform thread, while no library can be added. */
  public static <T> T usingRegistries(Supplier<T> calls) {
    READ.lock();
    try {
      return OsThread.call(calls);
    } finally {
      READ.unlock();
    }
  }
}
