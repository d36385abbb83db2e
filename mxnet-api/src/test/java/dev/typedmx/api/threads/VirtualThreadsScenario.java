package dev.typedmx.api.threads;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.typedmx.MXNetException;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.MX;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;

/** Runs on JDK 21 or later, and fails by throwing. */
final class VirtualThreadsScenario {
  private static final int THREADS = 10_000;

  private final MX mx = MX.open();
  private final NDArray ones = mx.np().ones(Shape.of(64));
  private final NDArray three = mx.array(new float[] {3});

  private VirtualThreadsScenario() {}

  public static void main(String[] args) throws Exception {
    ExecutorService virtual =
        (ExecutorService) Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null);
    new VirtualThreadsScenario().run(virtual);
  }

  private void run(ExecutorService virtual) throws Exception {
    long handles = MX.liveHandles();
    List<Future<?>> tasks = new ArrayList<>();
    IntStream.range(0, THREADS).forEach(i -> tasks.add(virtual.submit(() -> task(i))));
    for (Future<?> task : tasks) {
      task.get();
    }
    assertThat(MX.liveHandles()).isEqualTo(handles);

    mx.seed(5);
    int[] expected = dropout(mx.training());
    virtual.submit(() -> mx.seed(5)).get();
    assertThat(virtual.submit(() -> dropout(mx.training())).get()).isEqualTo(expected);
  }

  private void task(int i) {
    boolean recording = i % 2 == 0;
    try (MX own = mx.child()) {
      NDArray x = own.array(new float[] {i});
      x.attachGrad();
      try (MX scope = recording ? own.recording() : own.child()) {
        NDArray y = scope.np().multiply(x, three);
        assertThat(IntStream.of(dropout(scope)).anyMatch(v -> v == 0)).isEqualTo(recording);
        if (recording) {
          y.backward();
        } else {
          assertThrows(IllegalStateException.class, y::backward);
        }
        assertThat(y.item()).isEqualTo(3 * i);
      }
      assertThat(x.grad().item()).isEqualTo(recording ? 3 : 0);
      if (i % 25 == 0) {
        assertErrorsAreItsOwn(own, i);
      }
    }
  }

  private void assertErrorsAreItsOwn(MX own, int i) {
    String axis = "missing" + i;
    assertThat(
            assertThrows(
                MXNetException.class, () -> own.invoke("sum", List.of(ones), Map.of("axis", axis))))
        .hasMessageThat()
        .contains("value='" + axis + "'");

    List<NDArray> scale = List.of(own.array(new float[] {-1}));
    NDArray failed =
        own.trusting()
            .invoke("_npi_normal", scale, Map.of("loc", i + ".5", "scale", "None"))
            .get(0);
    NDArray derived = own.np().add(failed, three);
    assertThat(assertThrows(MXNetException.class, derived::item))
        .hasMessageThat()
        .contains("loc=" + i + ".5");
  }

  private int[] dropout(MX scope) {
    return scope.invoke("Dropout", List.of(ones), Map.of("p", "0.5")).get(0).toIntArray();
  }
}
