package dev.typedmx.internal.c;

import dev.typedmx.internal.load.OtherThread;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a sequence of native calls on one OS thread, where MXNet keeps modes, results and the last
 * error. A virtual thread can move between any two calls, so its work goes to a platform thread.
 * That work must take no Java lock.
 */
public final class OsThread {
  private static final @Nullable MethodHandle IS_VIRTUAL = findIsVirtual();

  private static final ThreadLocal<Caller> CALLER = ThreadLocal.withInitial(Caller::new);
  private static final int SHARED_CALLS = 256;
  private static final Semaphore INDEPENDENT_THREADS = new Semaphore(64);

  private OsThread() {}

  /** Runs native calls, which may block. */
  public static <T> T call(Supplier<T> work) {
    return isVirtual() ? OtherThread.call(Pools.WAITING, work) : work.get();
  }

  public static void run(Runnable work) {
    call(
        () -> {
          work.run();
          return true;
        });
  }

  /**
   * Runs native calls that queue operators. The library gives each OS thread that does so
   * workspaces and random generators, some 5 MB that it never frees. So threads share one OS
   * thread, except for a limited number of busy platform threads.
   */
  public static <T> T queue(Supplier<T> work) {
    return queuesItself(false) ? work.get() : OtherThread.call(Pools.QUEUEING, work);
  }

  /** Whether {@link #queue} is known to run this thread's work on the thread itself. */
  public static boolean isIndependent() {
    return !isVirtual() && CALLER.get().independent;
  }

  /** Tells whether this thread has stopped sharing, which it can be asked to do now. */
  public static boolean queuesItself(boolean now) {
    if (isVirtual()) {
      return false;
    }
    Caller caller = CALLER.get();
    if (!caller.independent && (now || ++caller.calls > SHARED_CALLS)) {
      caller.independent = INDEPENDENT_THREADS.tryAcquire();
    }
    return caller.independent;
  }

  private static final class Caller {
    int calls;
    boolean independent;
  }

  private static boolean isVirtual() {
    try {
      return IS_VIRTUAL != null && (boolean) IS_VIRTUAL.invokeExact(Thread.currentThread());
    } catch (Throwable e) {
      throw new LinkageError("Thread.isVirtual failed", e);
    }
  }

  private static @Nullable MethodHandle findIsVirtual() {
    try {
      return MethodHandles.publicLookup()
          .findVirtual(Thread.class, "isVirtual", MethodType.methodType(boolean.class));
    } catch (ReflectiveOperationException beforeJava21) {
      return null;
    }
  }

  public static Thread daemon(String name, Runnable task) {
    Thread thread = new Thread(null, task, name, 0, false);
    thread.setDaemon(true);
    return thread;
  }

  private static final class Pools {
    static final Executor QUEUEING =
        Executors.newSingleThreadExecutor(task -> daemon("typedmx-calls", task));
    static final Executor WAITING =
        Executors.newFixedThreadPool(
            Math.max(8, Runtime.getRuntime().availableProcessors()),
            task -> daemon("typedmx-waits", task));
  }
}
