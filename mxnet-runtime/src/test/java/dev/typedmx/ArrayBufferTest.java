package dev.typedmx;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.typedmx.internal.memory.ArrayHandle;
import dev.typedmx.internal.value.Layout;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ArrayBufferTest {
  private final TestScope mx = new TestScope();

  @AfterEach
  void close() {
    mx.close();
  }

  @Test
  void accessInterleavesWithOperatorsInProgramOrder() {
    NDArray a = mx.floats(1, 2, 3);
    try (ArrayBuffer buffer = a.buffer()) {
      buffer.put(1, new int[] {20, 30});
      mx.invoke("negative", List.of(a), Map.of(), List.of(a));
      assertThat(buffer.getLong(2)).isEqualTo(-30);
      NDArray sum = mx.add(a, a);
      buffer.putDouble(0, 0.5);
      float[] head = new float[2];
      buffer.get(0, head);

      assertThat(head).isEqualTo(new float[] {0.5f, -20});
      assertThat(sum.toFloatArray()).isEqualTo(new float[] {-2, -40, -60});
    }
  }

  @Test
  void accessOutsideTheArrayOrAfterEitherIsClosedThrows() {
    NDArray a = mx.floats(1, 2);
    ArrayBuffer first = a.buffer();
    ArrayBuffer second = a.buffer();
    assertThrows(IndexOutOfBoundsException.class, () -> first.getFloat(2));
    assertThrows(IndexOutOfBoundsException.class, () -> first.putInt(-1, 0));
    assertThrows(IndexOutOfBoundsException.class, () -> first.put(1, new float[2]));
    first.close();
    assertThrows(IllegalStateException.class, () -> first.getFloat(0));
    assertThat(second.getFloat(0)).isEqualTo(1);
    a.close();
    assertThrows(IllegalStateException.class, () -> second.getFloat(0));
  }

  @Test
  void weightsStayInRowMajorOrderAlthoughAConvolutionReordersThem() {
    float[] values = new float[32 * 32 * 9];
    IntStream.range(0, values.length).forEach(i -> values[i] = (float) i);
    NDArray weights = mx.array(values, Shape.of(32, 32, 3, 3));
    NDArray image = mx.ones(1, 32, 8, 8);
    float[] seen = new float[values.length];
    try (ArrayBuffer buffer = weights.buffer()) {
      for (int round = 0; round < 50; round++) {
        mx.invoke(
            "Convolution",
            List.of(image, weights),
            Map.of("kernel", "(3,3)", "num_filter", "32", "no_bias", "1"));
        buffer.get(0, seen);
        assertThat(seen).isEqualTo(values);
      }
    }
  }

  @Test
  void aBulkCopyCrossesTheGigabyteMark() {
    // Only the pages that are touched take memory.
    NDArray large =
        NDArray.of(
            mx.owner,
            ArrayHandle.create(
                Layout.dense(Shape.of((1L << 28) + 2), DType.FLOAT32, Device.cpu()), unused -> {}));
    try (ArrayBuffer buffer = large.buffer()) {
      buffer.put((1L << 28) - 2, new float[] {1, 2, 3, 4});
      double[] back = new double[4];
      buffer.get((1L << 28) - 2, back);

      assertThat(back).isEqualTo(new double[] {1, 2, 3, 4});
    }
  }
}
