package dev.typedmx;

import static com.google.common.truth.Truth.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import java.util.stream.IntStream;

/** Programs that need a JVM of their own. Each fails by throwing. */
final class MemoryScenario {
  private MemoryScenario() {}

  public static void main(String[] args) throws Exception {
    switch (args[0]) {
      case "auto" -> auto();
      case "longLived" -> longLived();
      case "shortThreads" -> shortThreads();
      case "seedingThreads" -> seedingThreads();
      case "exit" -> exitWithWorkQueued();
      default -> throw new IllegalArgumentException(args[0]);
    }
  }

  private static void auto() throws IOException {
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

  /** The small heap overflows if closed arrays, closed children or unread calls pile up. */
  private static void longLived() {
    try (TestScope mx = new TestScope()) {
      NDArray one = mx.floats(1);
      NDArray sum = mx.floats(0);
      for (int i = 0; i < 100_000; i++) {
        try (NDArray previous = sum;
            TestScope child = mx.child()) {
          sum = mx.adopt(child.add(previous, one));
        }
      }
      assertThat(sum.item()).isEqualTo(100_000);
      assertThat(Scope.liveHandles()).isEqualTo(2);
    }
  }

  private static void shortThreads() throws Exception {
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

  /** A thread that seeds asks for generators of its own, which the library never frees. */
  private static void seedingThreads() throws Exception {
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

  private static void exitWithWorkQueued() throws InterruptedException {
    TestScope mx = new TestScope();
    NDArray matrix = mx.ones(200, 200);
    mx.failing(mx.floats(1));
    List<Thread> threads = new ArrayList<>();
    for (int i = 0; i < 4; i++) {
      threads.add(
          new Thread(
              () ->
                  IntStream.range(0, 80)
                      .forEach(unused -> mx.invoke("dot", List.of(matrix, matrix), Map.of()))));
      threads.get(i).start();
    }
    for (Thread thread : threads) {
      thread.join();
    }
  }

  private static long residentKilobytes() throws IOException {
    return Files.readAllLines(Path.of("/proc/self/status")).stream()
        .filter(line -> line.startsWith("VmRSS:"))
        .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")))
        .sum();
  }
}
