package dev.typedmx;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.Collections;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ThreadsTest {
  private final TestScope mx = new TestScope();
  private final ExecutorService pool = Executors.newCachedThreadPool();

  @AfterEach
  void close() {
    pool.shutdown();
    mx.close();
  }

  @Test
  void eightThreadsComputeAndReadSharedInputsTenThousandTimesEach() throws Exception {
    NDArray shared = mx.floats(1);
    inParallel(
        8,
        () -> {
          for (int i = 0; i < 10_000; i++) {
            try (TestScope child = mx.child()) {
              assertThat(child.add(shared, child.floats((float) i)).item()).isEqualTo(i + 1);
              assertThat(shared.item()).isEqualTo(1);
            }
          }
        });
  }

  @Test
  void closingAgainstUseGivesARightAnswerOrIllegalState() throws Exception {
    long before = Scope.liveHandles();
    for (int round = 0; round < 100; round++) {
      TestScope scope = mx.child();
      NDArray a = scope.ones(1000);
      ArrayBuffer buffer = a.buffer();
      AtomicInteger roles = new AtomicInteger();
      long delay = round * 3000L;
      inParallel(
          3,
          () -> {
            int role = roles.getAndIncrement();
            if (role == 2) {
              LockSupport.parkNanos(delay);
              scope.close();
              return;
            }
            assertThrows(
                IllegalStateException.class,
                () ->
                    useUntilClosed(
                        role == 0
                            ? () -> buffer.getFloat(999)
                            : () -> scope.add(a, a).toFloatArray()[999] / 2));
          });
    }
    assertThat(Scope.liveHandles()).isEqualTo(before);
  }

  private static void useUntilClosed(Supplier<Float> one) {
    while (true) {
      assertThat(one.get()).isEqualTo(1f);
    }
  }

  @Test
  void everyThreadThatReadsAFailedArrayIsTold() throws Exception {
    for (int round = 0; round < 30; round++) {
      NDArray failed = mx.failing(mx.floats(1));
      inParallel(4, () -> assertThrows(MXNetException.class, failed::item));
    }
  }

  @Test
  void aSeedReachesOtherThreadsWithStreamsOfTheirOwn() throws Exception {
    mx.seed(3);
    float[] there = pool.submit(mx::uniform).get();
    float[] here = mx.uniform();
    mx.seed(3);

    assertThat(pool.submit(mx::uniform).get()).isEqualTo(there);
    assertThat(there).isNotEqualTo(here);
  }

  private void inParallel(int threads, Runnable work) throws Exception {
    CyclicBarrier start = new CyclicBarrier(threads);
    Callable<Void> task =
        () -> {
          start.await();
          work.run();
          return null;
        };
    for (Future<Void> done : pool.invokeAll(Collections.nCopies(threads, task))) {
      done.get();
    }
  }
}
