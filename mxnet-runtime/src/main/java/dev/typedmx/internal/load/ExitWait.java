package dev.typedmx.internal.load;

import com.sun.jna.Function;

/** The shutdown hook that lets queued work end, and keeps our callbacks alive. */
public final class ExitWait {
  // Threads that keep queueing work would otherwise keep the JVM from ever exiting.
  private static final long LIMIT_MILLIS = 10_000;

  private ExitWait() {}

  /** Adds the hook. It calls the library's function that waits for all queued work. */
  public static void install(Function waitAll) {
    Teardown.forestall();
    // The status is dropped: nobody is left to handle a kernel's late error.
    Thread waiter = new Thread(() -> waitAll.invokeInt(new Object[0]), "mxnet-wait");
    try {
      Runtime.getRuntime().addShutdownHook(new Thread(() -> await(waiter), "mxnet-exit"));
    } catch (IllegalStateException alreadyShuttingDown) {
      // The caller is a hook itself, and can still use the library and wait for its own results.
    }
  }

  private static void await(Thread waiter) {
    try {
      waiter.start();
      waiter.join(LIMIT_MILLIS);
    } catch (InterruptedException | OutOfMemoryError e) {
      // The exit goes ahead without the wait, which is better than a stack trace.
    }
    // Operators register more destructors as they are first used.
    Teardown.forestall();
  }
}
