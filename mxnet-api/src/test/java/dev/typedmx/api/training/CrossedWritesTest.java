package dev.typedmx.api.training;

import static com.google.common.truth.Truth.assertThat;

import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.MX;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

final class CrossedWritesTest {
  private static final int CALLS = 2000;

  @Test
  void threadsThatOverwriteEachOthersInputsBothFinish() {
    try (MX mx = MX.open()) {
      // Many arrays make it likely that a thread is interrupted while it enters one call.
      List<NDArray> arrays = Stream.generate(() -> mx.np().zeros(Shape.of(1))).limit(64).toList();
      List<NDArray> reversed = new ArrayList<>(arrays);
      Collections.reverse(reversed);
      CompletableFuture<Void> other = CompletableFuture.runAsync(() -> sumInto(mx, reversed));
      sumInto(mx, arrays);
      other.join();

      assertThat(arrays.get(0).item()).isEqualTo(0);
    }
  }

  private static void sumInto(MX mx, List<NDArray> arrays) {
    for (int i = 0; i < CALLS; i++) {
      mx.invoke("add_n", arrays.subList(1, arrays.size()), Map.of(), arrays.subList(0, 1));
    }
  }
}
