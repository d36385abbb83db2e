package dev.typedmx.api.numpy;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.MX;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class LongSumsTest {
  private final MX mx = MX.open();

  @AfterEach
  void close() {
    mx.close();
  }

  @Test
  void float32SumsDoNotDrift() {
    int n = 4_000_000;
    NDArray x = mx.np().full(Shape.of(n), 1000.5);

    assertThat(mx.np().mean(x).dtype()).isEqualTo(DType.FLOAT32);
    assertThat(mx.np().mean(x).item()).isEqualTo(1000.5);
    assertThat(mx.np().sum(x).item()).isWithin(1e-7 * n * 1000).of(1000.5 * n);
    assertThat(mx.np().std(x).item()).isWithin(1e-6).of(0);
    assertThat(mx.np().linalg().norm(x).item()).isWithin(0.25).of(1000.5 * 2000);
    assertThat(mx.np().mean(mx.np().reshape(x, Shape.of(2, -1)), o -> o.axis(-1)).toFloatArray())
        .isEqualTo(new float[] {1000.5f, 1000.5f});
  }

  @Test
  void tensordotRefusesAxesThatAreNotThere() {
    NDArray v = mx.np().ones(Shape.of(3));
    NDArray m = mx.np().ones(Shape.of(3, 3));
    long[] both = {0, 1};

    assertThrows(IllegalArgumentException.class, () -> mx.np().tensordot(v, v));
    assertThrows(IllegalArgumentException.class, () -> mx.np().tensordot(m, m, 3));
    assertThrows(
        IllegalArgumentException.class, () -> mx.np().tensordot(m, m, new long[] {0, -2}, both));
    assertThrows(
        IllegalArgumentException.class, () -> mx.np().tensordot(m, m, both, new long[] {0, 2}));
  }
}
