package dev.typedmx.api.values;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import org.junit.jupiter.api.Test;

class NestedArraysTest extends OpenScope {
  @Test
  void keepsRowMajorOrderAtAnyDepth() {
    NDArray a = mx.array(new float[][][] {{{1, 2}, {3, 4}, {5, 6}}, {{7, 8}, {9, 10}, {11, 12}}});

    assertThat(a.shape()).isEqualTo(Shape.of(2, 3, 2));
    assertClose(a, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12);
    assertThat(mx.toArray(a, int[][][].class)[1][2]).isEqualTo(new int[] {11, 12});
    assertThat(mx.array(new int[1][2][1][3][1][2]).shape()).isEqualTo(Shape.of(1, 2, 1, 3, 1, 2));
  }

  @Test
  void everyPrimitiveComesBack() {
    assertComesBack(new float[][] {{1.5f, Float.NaN}}, DType.FLOAT32);
    assertComesBack(new double[][] {{0.1}, {-0.0}}, DType.FLOAT64);
    assertComesBack(new int[][] {{Integer.MIN_VALUE, 2}}, DType.INT32);
    assertComesBack(new long[][] {{Long.MAX_VALUE, 2}}, DType.INT64);
    assertComesBack(new byte[][] {{-128, 2}}, DType.INT8);
    assertComesBack(new boolean[][] {{true, false}, {false, false}}, DType.BOOL);
    assertThat(mx.toArray(mx.array(new short[][] {{-3, 4}}, DType.INT32), short[][].class))
        .isEqualTo(new short[][] {{-3, 4}});
    assertThat(mx.toArray(mx.array(new char[][] {{'a', 65535}}, DType.INT32), char[][].class))
        .isEqualTo(new char[][] {{'a', 65535}});
  }

  @Test
  void emptyArraysKeepTheLengthsThatJavaDoes() {
    assertThat(mx.array(new float[2][0]).shape()).isEqualTo(Shape.of(2, 0));
    assertThat(mx.array(new float[0][3]).shape()).isEqualTo(Shape.of(0, 0));
    assertThat(mx.toArray(np.zeros(Shape.of(2, 0, 3)), float[][][].class))
        .isEqualTo(new float[2][0][3]);
  }

  @Test
  @SuppressWarnings("typedmx")
  void refusesWhatIsNoBoxOfPrimitives() {
    NDArray large = mx.array(new int[][] {{300}});

    assertRefused(
        "data[1][0] has length 1, but data[0][0] has length 2",
        () -> mx.array(new int[][][] {{{1, 2}}, {{3}}}));
    assertRefused("data[1] has length 1", () -> mx.array(new int[][][] {{}, {{3}}}));
    assertRefused("data[0] is null", () -> mx.array(new float[][] {null, {1}}));
    assertRefused("but is Float[][]", () -> mx.array(new Float[][] {{1f}}));
    assertRefused("2 axes", () -> mx.toArray(np.ones(Shape.of(2)), int[][].class));
    assertRefused("but is float", () -> mx.toArray(large, float.class));
    assertThrows(ArithmeticException.class, () -> mx.toArray(large, byte[][].class));
  }

  private void assertComesBack(Object[] data, DType dtype) {
    NDArray a = mx.array(data);
    assertThat(a.dtype()).isEqualTo(dtype);
    assertThat((Object) mx.toArray(a, data.getClass())).isEqualTo(data);
  }
}
