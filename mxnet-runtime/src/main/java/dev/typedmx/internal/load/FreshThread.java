package dev.typedmx.internal.load;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;

/** Runs a task on a platform thread that ends with it. */
public final class FreshThread {
  // What native code expects of a main thread, whatever -Xss says.
  private static final long STACK_BYTES = 8 << 20;

  private FreshThread() {}

  /** Runs a task and waits for it, through any interrupt. What it throws is thrown here. */
  public static <T> T call(String name, Supplier<T> task) {
    try {
      return CompletableFuture.supplyAsync(
              task, work -> new Thread(null, work, name, STACK_BYTES, false).start())
          .join();
    } catch (CompletionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }
}
