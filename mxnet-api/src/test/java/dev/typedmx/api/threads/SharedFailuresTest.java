package dev.typedmx.api.threads;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.typedmx.MXNetException;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.MX;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;

/** A failure stays with its own arrays, though calls share workspaces and generators. */
final class SharedFailuresTest {
  // More than a thread has workspaces, so that each is used again.
  private static final int CALLS = 10;

  @Test
  void anUnreadFailureDoesNotReachLaterCalls() {
    try (MX mx = MX.open()) {
      NDArray singular = inverse(mx, 0);
      NDArray derived = mx.np().add(singular, 1);
      List<NDArray> scale = List.of(mx.array(new float[] {-1}));
      NDArray sample =
          mx.trusting().invoke("_npi_normal", scale, Map.of("loc", "0", "scale", "None")).get(0);

      for (int i = 0; i < CALLS; i++) {
        assertRight(inverse(mx, 4));
        List<NDArray> same = List.of(mx.array(new float[] {3, 3}));
        assertThat(mx.invoke("_shuffle", same, Map.of()).get(0).toFloatArray()[0]).isEqualTo(3);
      }
      for (NDArray failed : List.of(derived, singular, sample, derived)) {
        assertThrows(MXNetException.class, failed::toFloatArray);
      }
    }
  }

  @Test
  void oneThreadsFailuresDoNotReachAnothersCalls() throws Exception {
    int rounds = Integer.getInteger("typedmx.rounds", 300);
    Callable<Void> good = () -> repeat(rounds, 4);
    ExecutorService pool = Executors.newFixedThreadPool(4);
    try {
      for (Future<Void> done : pool.invokeAll(List.of(() -> repeat(rounds, 0), good, good, good))) {
        done.get();
      }
    } finally {
      pool.shutdown();
    }
  }

  private static Void repeat(int rounds, float corner) {
    for (int i = 0; i < rounds; i++) {
      try (MX mx = MX.open()) {
        NDArray inverse = inverse(mx, corner);
        if (corner == 0) {
          assertThrows(MXNetException.class, inverse::toFloatArray);
        } else {
          assertRight(inverse);
        }
      }
    }
    return null;
  }

  private static NDArray inverse(MX mx, float corner) {
    return mx.np().linalg().inv(mx.array(new float[] {2, 0, 0, corner}, Shape.of(2, 2)));
  }

  private static void assertRight(NDArray inverse) {
    assertThat(inverse.toFloatArray()).usingTolerance(0).containsExactly(0.5, 0, 0, 0.25).inOrder();
  }
}
