package dev.typedmx.internal.call;

import static dev.typedmx.internal.c.Errors.check;

import dev.typedmx.internal.c.EngineApi;
import dev.typedmx.internal.c.Libmxnet;
import dev.typedmx.internal.c.OsThread;
import dev.typedmx.internal.memory.ArrayHandle;
import dev.typedmx.internal.memory.Owner;
import dev.typedmx.internal.value.Codes;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicLong;

/** Seeds the library's random generators, of which each OS thread has its own. */
public final class Seeds {
  private static final ThreadLocal<Seed> THREAD_SEED = new ThreadLocal<>();
  private static volatile Seed seed = new Seed(new SplittableRandom().nextLong());

  private static final int PARALLEL_FACTOR = 127;
  private static final int PARALLEL_GENERATORS = 1024;

  private Seeds() {}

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

  /** Seeds this thread's generators now, and each other thread's before its next call. */
  public static void seed(long value) {
    if (Libmxnet.quarantine() == null) {
      // The library skips a seeding that is queued behind a sampler whose error is still unread.
      Owner.allArrays().forEach(ArrayHandle::settle);
    }
    // With generators of its own, no other thread can draw from this one's stream.
    OsThread.queuesItself(true);
    Seed next = new Seed(value);
    seed = OsThread.queue(() -> take(next));
  }

  /** The library keeps generators per OS thread, and seeds only those of the thread that asks. */
  public static void catchUp() {
    Seed latest = seed;
    if (THREAD_SEED.get() != latest) {
      take(latest);
    }
  }

  private static Seed take(Seed from) {
    int next = from.next();
    // The first reaches every device, but gives the CPU's two kinds of generator one stream.
    check(EngineApi.MXRandomSeed(next));
    check(EngineApi.MXRandomSeedContext(next, Codes.CPU, 0));
    THREAD_SEED.set(from);
    return from;
  }
}
