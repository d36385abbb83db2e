package dev.typedmx.internal.api.data;

import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** A loader's threads. They last as long as it does, since a new one is costly to the library. */
final class Workers {
  // A caller's reader that ignores interrupts must not hang the closing of a scope.
  private static final long PATIENCE_SECONDS = 10;

  private final ThreadPoolExecutor pool;

  Workers(int count) {
    pool =
        new ThreadPoolExecutor(
            count,
            count,
            0,
            TimeUnit.SECONDS,
            new LinkedBlockingQueue<>(),
            task -> {
              Thread thread = new Thread(task, "typedmx-loader");
              thread.setDaemon(true);
              return thread;
            });
  }

  void execute(Runnable task) {
    pool.execute(task);
  }

  /** Interrupts the threads, and waits until they have let go of their arrays. */
  void stop() {
    pool.shutdownNow();
    try {
      pool.awaitTermination(PATIENCE_SECONDS, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
