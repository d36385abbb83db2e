package dev.typedmx.internal;

import com.sun.jna.Native;
import com.sun.jna.NativeLibrary;
import com.sun.jna.Pointer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;

/**
 * Holds an ending OS thread back until the work that it queued has run.
 *
 * <p>The library frees a thread's workspaces as the thread ends, while queued operators still point
 * at them, which corrupts the heap. Java has no hook that late. So the thread gets one more C++
 * thread-local destructor, which runs before the library's and waits on a semaphore. By then the
 * Java thread has ended, so {@link Thread#join} is not delayed.
 */
final class ThreadExit {
  private static final int SEMAPHORE_BYTES = 32;
  private static final long POLL_NANOS = 100_000_000;
  private static final long SHUTDOWN_MILLIS = 10_000;

  // Both are guarded by the class.
  private static final Map<Thread, Long> SEMAPHORES = new HashMap<>();
  private static boolean shuttingDown;

  static {
    Libmxnet.bind(ThreadExit.class);
    try {
      Runtime.getRuntime().addShutdownHook(new Thread(ThreadExit::shutDown, "typedmx-exit"));
      OsThread.daemon("typedmx-ended-threads", ThreadExit::watch).start();
    } catch (IllegalStateException alreadyShuttingDown) {
      shuttingDown = true;
    }
  }

  private ThreadExit() {}

  /** Guards this platform thread, unless the JVM is exiting; and tells whether it did. */
  static synchronized boolean guard() {
    if (shuttingDown) {
      return false;
    }
    // Destructors run newest first, so the library must make its own now, as seeding does.
    Engine.catchUpWithSeed();
    long semaphore = Native.malloc(SEMAPHORE_BYTES);
    if (semaphore == 0 || sem_init(semaphore, 0, 0) != 0) {
      return false;
    }
    for (String destructor : List.of("free", "sem_wait")) {
      long function = Pointer.nativeValue(NativeLibrary.getProcess().getFunction(destructor));
      __cxa_thread_atexit(function, semaphore, function);
    }
    SEMAPHORES.put(Thread.currentThread(), semaphore);
    return true;
  }

  private static void watch() {
    while (true) {
      LockSupport.parkNanos(POLL_NANOS);
      // An interrupt would turn the pause into a spin.
      Thread.interrupted();
      List<Thread> ended = guarded().stream().filter(thread -> !thread.isAlive()).toList();
      if (!ended.isEmpty()) {
        Engine.drain();
        ended.forEach(ThreadExit::release);
      }
    }
  }

  /** The launcher waits for the main thread, so nothing may stay held. */
  private static void shutDown() {
    synchronized (ThreadExit.class) {
      shuttingDown = true;
    }
    try {
      Thread draining = OsThread.daemon("typedmx-drain", Engine::drain);
      draining.start();
      draining.join(SHUTDOWN_MILLIS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } finally {
      guarded().forEach(ThreadExit::release);
    }
  }

  private static synchronized List<Thread> guarded() {
    return List.copyOf(SEMAPHORES.keySet());
  }

  private static synchronized void release(Thread thread) {
    Long semaphore = SEMAPHORES.remove(thread);
    if (semaphore != null) {
      sem_post(semaphore);
    }
  }

  private static native int __cxa_thread_atexit(long destructor, long argument, long inLibrary);

  private static native int sem_init(long semaphore, int shared, int value);

  private static native int sem_post(long semaphore);
}
