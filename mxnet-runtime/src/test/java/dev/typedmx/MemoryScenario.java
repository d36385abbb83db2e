package dev.typedmx;

import static com.google.common.truth.Truth.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.UnaryOperator;

/** Programs that need a JVM of their own. Each fails by throwing. */
enum MemoryScenario {
  LARGE_ARRAYS_IN_AUTO {
    @Override
    void run() throws Exception {
      TestScope mx = TestScope.auto();
      NDArray view = mx.floats(7).asReadOnly();
      NDArray one = mx.ones(1 << 20);
      NDArray sum = one;
      long before = residentKilobytes();
      // Two gigabytes in all, from too few Java objects to start a collection.
      for (int i = 0; i < 500; i++) {
        sum = mx.add(sum, one);
        assertThat(sum.buffer().getInt(0)).isEqualTo(i + 2);
      }
      assertThat(residentKilobytes() - before).isLessThan(400_000);
      for (int i = 0; i < 100_000; i++) {
        TestScope.auto().floats(1);
      }
      assertThat(Scope.liveHandles()).isLessThan(70_000);
      assertThat(view.item()).isEqualTo(7);
    }
  },

  MILLION_CALLS_IN_AUTO {
    @Override
    void run() throws Exception {
      TestScope mx = TestScope.auto();
      NDArray one = mx.floats(1);
      assertFlatOverAMillionCalls(mx.floats(0), sum -> mx.add(sum, one));
    }
  },

  /** The small heap overflows if closed arrays, closed children or unread calls pile up. */
  MILLION_CALLS_IN_CHILDREN {
    @Override
    void run() throws Exception {
      try (TestScope mx = new TestScope()) {
        NDArray one = mx.floats(1);
        assertFlatOverAMillionCalls(
            mx.floats(0),
            sum -> {
              try (sum;
                  TestScope child = mx.child()) {
                return mx.adopt(child.add(sum, one));
              }
            });
        assertThat(Scope.liveHandles()).isEqualTo(2);
      }
    }
  },

  CONSTANT_COLLECTION {
    @Override
    void run() throws Exception {
      AtomicInteger collections = new AtomicInteger();
      Thread collector =
          new Thread(
              () -> {
                while (true) {
                  System.gc();
                  collections.incrementAndGet();
                  LockSupport.parkNanos(500_000);
                }
              });
      collector.setDaemon(true);
      TestScope.auto().floats(0);
      collector.start();
      for (int i = 0; i < 1000 || collections.get() < 200; i++) {
        // Nothing holds the scopes or the operands, and only its buffer holds the result.
        ArrayBuffer sums =
            TestScope.auto()
                .add(TestScope.auto().floats(i, 1), TestScope.auto().floats(1, i))
                .asReadOnly()
                .buffer();
        assertThat(sums.getInt(0)).isEqualTo(i + 1);
        assertThat(sums.getInt(1)).isEqualTo(i + 1);
      }
      while (Scope.liveHandles() > 3) {
        Thread.sleep(10);
      }
    }
  },

  SHORT_THREADS {
    @Override
    void run() throws Exception {
      try (TestScope mx = new TestScope()) {
        NDArray one = mx.floats(1);
        long before = 0;
        for (int i = -2000; i < 5000; i++) {
          before = i == 0 ? residentKilobytes() : before;
          Thread thread = new Thread(() -> mx.add(one, one).close());
          thread.start();
          thread.join();
        }
        assertThat(residentKilobytes() - before).isLessThan(2 * 5000);
      }
    }
  },

  /** A thread that seeds asks for generators of its own, which the library never frees. */
  SEEDING_THREADS {
    @Override
    void run() throws Exception {
      TestScope mx = new TestScope();
      mx.seed(1);
      float[] expected = mx.uniform();
      long before = 0;
      for (int i = -70; i < 100; i++) {
        before = i == 0 ? residentKilobytes() : before;
        FutureTask<float[]> task =
            new FutureTask<>(
                () -> {
                  mx.seed(1);
                  return mx.uniform();
                });
        new Thread(task).start();
        assertThat(task.get()).isEqualTo(expected);
      }
      assertThat(residentKilobytes() - before).isLessThan(20_000);
    }
  };

  abstract void run() throws Exception;

  public static void main(String[] args) throws Exception {
    valueOf(args[0]).run();
  }

  private static void assertFlatOverAMillionCalls(NDArray zero, UnaryOperator<NDArray> addOne)
      throws IOException {
    NDArray sum = zero;
    long warm = 0;
    for (int i = 0; i < 1_000_000; i++) {
      warm = i == 250_000 ? residentKilobytes() : warm;
      sum = addOne.apply(sum);
    }
    assertThat(sum.item()).isEqualTo(1_000_000);
    // The smallest block that could leak from each call would come to 24 MB.
    assertThat(residentKilobytes() - warm).isLessThan(20_000);
  }

  private static long residentKilobytes() throws IOException {
    return Files.readAllLines(Path.of("/proc/self/status")).stream()
        .filter(line -> line.startsWith("VmRSS:"))
        .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")))
        .sum();
  }
}
