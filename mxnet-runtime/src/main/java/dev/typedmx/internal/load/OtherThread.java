package dev.typedmx.internal.load;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.function.Supplier;

/** Runs a task on another thread and waits, through any interrupt: pins must outlast the task. */
public final class OtherThread {
  // What native code expects of a main thread, whatever -Xss says.
  private static final long STACK_BYTES = 8 << 20;

  private OtherThread() {}

  /** Uses a platform thread that ends with the task. */
  public static <T> T call(String name, Supplier<T> task) {
    return call(work -> new Thread(null, work, name, STACK_BYTES, false).start(), task);
  }

  /** What the task throws is thrown here. */
  public static <T> T call(Executor executor, Supplier<T> task) {
    try {
      return CompletableFuture.supplyAsync(task, executor).join();
    } catch (CompletionException e) {
      if (e.getCause() instanceof RuntimeException failure) {
        failure.fillInStackTrace();
        throw failure;
      }
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e;
    }
  }
}
