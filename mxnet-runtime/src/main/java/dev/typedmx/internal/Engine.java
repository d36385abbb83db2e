package dev.typedmx.internal;

import static dev.typedmx.internal.Errors.check;

import dev.typedmx.MXNetException;
import dev.typedmx.internal.repair.KernelError;
import dev.typedmx.internal.repair.Quarantine;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What concerns the library's whole queue of work: waiting for it, seeding it, its devices. */
public final class Engine {
  /**
   * Held for reading while work is queued. No error may arrive between our finding the failed
   * arrays and the wait for everything, which without a quarantine erases all errors.
   *
   * <p>Work that overwrites an array is queued under the write lock. The engine enters a call in
   * the queue of each of its arrays in turn, so two calls that are entered at once, and conflict on
   * two arrays, can each be first in one queue and wait for each other for ever.
   */
  static final ReadWriteLock QUEUEING = new ReentrantReadWriteLock();

  private static final ThreadLocal<Seed> THREAD_SEED = new ThreadLocal<>();
  private static volatile Seed seed = new Seed(new SplittableRandom().nextLong());

  private static final int CPU = 1;
  private static final int PARALLEL_FACTOR = 127;
  private static final int PARALLEL_GENERATORS = 1024;

  static {
    Libmxnet.bind(Engine.class);
  }

  private Engine() {}

  /**
   * Gives each thread its own seed for the library. From a seed s, that starts one generator with
   * s, and a row of others with 127 s, 127 s + 1 and so on. So the seeds are scattered, or the rows
   * of neighbouring ones would overlap.
   */
  private static final class Seed {
    private final long value;
    private final AtomicLong streams = new AtomicLong();

    Seed(long value) {
      this.value = new SplittableRandom(value).nextLong();
    }

    int next() {
      int next;
      do {
        next = new SplittableRandom(value + streams.getAndIncrement()).nextInt();
      } while (Integer.compareUnsigned(next - PARALLEL_FACTOR * next, PARALLEL_GENERATORS) < 0);
      return next;
    }
  }

  /** {@return how many GPUs the library can use} */
  public static int gpuCount() {
    return OsThread.call(
        () -> {
          Scratch scratch = Scratch.of(4);
          check(MXGetGPUCount(scratch.address));
          return scratch.memory.getInt(0);
        });
  }

  /**
   * Seeds this thread's generators now, and each other thread's before its next call.
   *
   * @param value the seed
   */
  public static void seed(long value) {
    if (Libmxnet.quarantine() == null) {
      // The library skips a seeding that is queued behind a sampler whose error is still unread.
      Owner.allArrays().forEach(Engine::resolve);
    }
    // With generators of its own, no other thread can draw from this one's stream.
    OsThread.queuesItself(true);
    Seed next = new Seed(value);
    seed = OsThread.queue(() -> take(next));
  }

  /** The library keeps generators per OS thread, and seeds only those of the thread that asks. */
  static void catchUpWithSeed() {
    Seed latest = seed;
    if (THREAD_SEED.get() != latest) {
      take(latest);
    }
  }

  private static Seed take(Seed from) {
    int next = from.next();
    // The first reaches every device, but gives the CPU's two kinds of generator one stream.
    check(MXRandomSeed(next));
    check(MXRandomSeedContext(next, CPU, 0));
    THREAD_SEED.set(from);
    return from;
  }

  /**
   * Waits for all queued work. Errors stay with their arrays.
   *
   * @param asking hears of a new failure among its own arrays, its ancestors' and its descendants'
   */
  public static void waitAll(Owner asking) {
    alone(() -> true);
    for (ArrayHandle array : Owner.allArrays()) {
      Origin origin = array.origin;
      Owner owner = array.owner();
      if (origin != null
          && origin.hasUnreportedFailure()
          && owner != null
          && (owner.isWithin(asking) || asking.isWithin(owner))) {
        origin.throwIfFailed();
      }
    }
    Orphans.throwIfAny(asking);
  }

  /**
   * Runs work while the engine is idle and nothing can be queued. No error is lost.
   *
   * @param <T> the type of the result
   * @param work the work
   * @return what it gave
   */
  public static <T> T alone(Supplier<T> work) {
    // Most of the waiting happens here, while other threads can still queue work.
    Owner.allArrays().forEach(Engine::resolve);
    QUEUEING.writeLock().lock();
    try {
      Owner.allArrays().forEach(Engine::resolve);
      try {
        OsThread.run(() -> check(MXNDArrayWaitAll()));
      } catch (MXNetException e) {
        Orphans.keep(e);
      }
      Quarantine quarantine = Libmxnet.quarantine();
      if (quarantine != null) {
        OsThread.call(quarantine::takeUnheard).forEach(Orphans::keep);
      }
      return work.get();
    } finally {
      QUEUEING.writeLock().unlock();
    }
  }

  /** What spoiled a pinned array whose wait has just failed, if that can be known. */
  static @Nullable KernelError claimError(ArrayHandle array) {
    Quarantine quarantine = Libmxnet.quarantine();
    return quarantine == null
        ? null
        : OsThread.call(() -> Optional.ofNullable(quarantine.claim(array.address))).orElse(null);
  }

  private static void resolve(ArrayHandle array) {
    Origin origin = array.origin;
    if (origin != null) {
      origin.resolve(array);
    }
  }

  private static native int MXGetGPUCount(long out);

  private static native int MXRandomSeed(int seed);

  private static native int MXRandomSeedContext(int seed, int deviceType, int deviceId);

  private static native int MXNDArrayWaitAll();
}
