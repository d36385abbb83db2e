package dev.typedmx;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.nio.LongBuffer;
import java.nio.ReadOnlyBufferException;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ArrayDataTest {
  private final TestScope mx = new TestScope();

  @AfterEach
  void close() {
    mx.close();
  }

  @Test
  void everyDTypeIsMadeAndReadAsEveryJavaType() {
    for (DType dtype : DType.values()) {
      NDArray a = mx.array(new int[] {1, 0, 1, 1}, Shape.of(2, 2), dtype);

      assertThat(a.dtype()).isEqualTo(dtype);
      assertThat(a.toFloatArray()).isEqualTo(new float[] {1, 0, 1, 1});
      assertThat(a.toDoubleArray()).isEqualTo(new double[] {1, 0, 1, 1});
      assertThat(a.toLongArray()).isEqualTo(new long[] {1, 0, 1, 1});
      assertThat(a.toIntArray()).isEqualTo(new int[] {1, 0, 1, 1});
      assertThat(a.toShortArray()).isEqualTo(new short[] {1, 0, 1, 1});
      assertThat(a.toByteArray()).isEqualTo(new byte[] {1, 0, 1, 1});
      assertThat(a.toCharArray()).isEqualTo(new char[] {1, 0, 1, 1});
      assertThat(a.toBooleanArray()).isEqualTo(new boolean[] {true, false, true, true});
    }
  }

  @Test
  void theLibraryAgreesOnWhatEachDTypeIsCalled() {
    for (DType dtype : DType.values()) {
      // Its cast has no bfloat16 kernel, but the result's type is known before any kernel runs.
      String op = dtype == DType.BFLOAT16 ? "amp_cast" : "Cast";
      NDArray cast =
          mx.invoke(op, List.of(mx.floats(1)), Map.of("dtype", dtype.numpyName())).get(0);

      assertThat(cast.dtype()).isEqualTo(dtype);
      assertThat(cast.item()).isEqualTo(1);
    }
  }

  @Test
  void eachJavaTypeHasItsOwnDType() {
    List<NDArray> arrays =
        List.of(
            mx.array(new float[1]),
            mx.array(new double[1]),
            mx.array(new int[1]),
            mx.array(new long[1]),
            mx.array(new short[1]),
            mx.array(new byte[1]),
            mx.array(new char[1]),
            mx.array(new boolean[1]));

    assertThat(arrays.stream().map(NDArray::dtype).toList().toString())
        .isEqualTo("[FLOAT32, FLOAT64, INT32, INT64, INT16, INT8, UINT16, BOOL]");
  }

  @Test
  void zeroDimensionalAndEmptyArraysGoThroughOperators() {
    NDArray scalar = mx.array(new float[] {2}, Shape.of());
    NDArray empty = mx.array(new float[0], Shape.of(0, 3));

    assertThat(mx.add(scalar, scalar).shape()).isEqualTo(Shape.of());
    assertThat(mx.add(scalar, scalar).item()).isEqualTo(4);
    NDArray sum = mx.invoke("_npi_add", List.of(empty, empty), Map.of()).get(0);
    assertThat(sum.shape()).isEqualTo(Shape.of(0, 3));
    assertThat(sum.toLongArray()).isEmpty();
    assertThrows(IllegalStateException.class, empty::item);
  }

  @Test
  void integersNeverWrap() {
    long before = Scope.liveHandles();
    assertThrows(IllegalArgumentException.class, () -> mx.array(new int[] {256}, DType.UINT8));
    assertThrows(IllegalArgumentException.class, () -> mx.array(new byte[] {-1}, DType.UINT8));
    assertThrows(IllegalArgumentException.class, () -> mx.array(new long[] {-1}, DType.UINT64));
    assertThrows(
        IllegalArgumentException.class, () -> mx.array(new long[] {1L << 31}, DType.INT32));
    assertThrows(
        IllegalArgumentException.class, () -> mx.array(new double[] {0x1p63}, DType.INT64));
    assertThrows(
        IllegalArgumentException.class, () -> mx.array(new float[] {Float.NaN}, DType.INT8));
    assertThat(Scope.liveHandles()).isAtMost(before);

    NDArray huge = mx.array(new double[] {0x1.8p63}, DType.UINT64);
    assertThat(huge.item()).isEqualTo(0x1.8p63);
    assertThrows(ArithmeticException.class, huge::toLongArray);
    assertThrows(ArithmeticException.class, mx.longs(1L << 31)::toIntArray);
    assertThrows(ArithmeticException.class, mx.floats(Float.NaN)::toIntArray);
    assertThat(mx.floats(-1.9f, 2.9f).toIntArray()).isEqualTo(new int[] {-1, 2});
    assertThat(mx.longs(Long.MAX_VALUE - 1).toLongArray())
        .isEqualTo(new long[] {Long.MAX_VALUE - 1});
  }

  @Test
  void rawBytesGoInAndOutUnconverted() {
    NDArray pixels = mx.fromRawBytes(ByteBuffer.wrap(new byte[] {-1, 7}), Shape.of(2), DType.UINT8);

    assertThat(pixels.toIntArray()).isEqualTo(new int[] {255, 7});
    assertThat(pixels.toRawBytes()).isEqualTo(new byte[] {-1, 7});
    assertThrows(
        IllegalArgumentException.class,
        () -> mx.fromRawBytes(ByteBuffer.allocate(3), Shape.of(1), DType.FLOAT32));
  }

  @Test
  void everyFloat16MeansWhatTheLibraryTakesItFor() {
    ByteBuffer bits = ByteBuffer.allocate(2 << 16).order(ByteOrder.nativeOrder());
    IntStream.range(0, 1 << 16).forEach(i -> bits.putShort(2 * i, (short) i));
    NDArray all = mx.fromRawBytes(bits, Shape.of(1 << 16), DType.FLOAT16);
    float[] expected =
        mx.invoke("Cast", List.of(all), Map.of("dtype", "float32")).get(0).toFloatArray();

    assertThat(all.toFloatArray()).isEqualTo(expected);
    assertThat(mx.array(expected, DType.FLOAT16).toFloatArray()).isEqualTo(expected);
  }

  @Test
  void shortFloatsRoundToTheNearestEven() {
    assertThat(
            mx.array(new double[] {2049, 2051, 2049.0000001, 65519, 65520, 0x1p-25}, DType.FLOAT16)
                .toDoubleArray())
        .isEqualTo(new double[] {2048, 2052, 2050, 65504, Double.POSITIVE_INFINITY, 0});
    assertThat(mx.array(new double[] {257, 259, -0x1p-133}, DType.BFLOAT16).toDoubleArray())
        .isEqualTo(new double[] {256, 260, -0x1p-133});
  }

  @Test
  void buffersOfAnyOrderAreReadBetweenPositionAndLimit() {
    FloatBuffer big = ByteBuffer.allocateDirect(16).order(ByteOrder.BIG_ENDIAN).asFloatBuffer();
    big.put(new float[] {1, 2, 3, 4}).position(1).limit(3);
    NDArray a = mx.array(big.asReadOnlyBuffer());
    LongBuffer longs = LongBuffer.allocate(3).position(1);
    a.copyTo(longs);
    mx.add(a, a).copyTo(big);

    assertThat(longs.array()).isEqualTo(new long[] {0, 2, 3});
    assertThat(big.position()).isEqualTo(1);
    assertThat(mx.array(big.clear(), DType.INT8).toIntArray()).isEqualTo(new int[] {1, 4, 6, 4});
  }

  @Test
  void impossibleShapesAreExceptions() {
    assertThat(
            assertThrows(
                IllegalArgumentException.class, () -> mx.array(new float[3], Shape.of(2, 2))))
        .hasMessageThat()
        .contains("(2, 2) has 4 elements");
    assertThrows(IllegalArgumentException.class, () -> mx.array(new float[1], Shape.of(-1, -1)));
    assertThrows(
        IllegalArgumentException.class, () -> mx.array(new float[0], Shape.of(1L << 32, 1L << 32)));
    assertThrows(IllegalArgumentException.class, () -> mx.floats(1, 2).copyTo(new float[3]));
  }

  @Test
  void aCopyInComesAfterQueuedReadsAndIsAllOrNothing() {
    NDArray a = mx.array(new int[] {1, 2});
    NDArray sum = mx.add(a, a);
    a.copyFrom(new double[] {5, 6});
    assertThrows(IllegalArgumentException.class, () -> a.copyFrom(new long[] {7, 1L << 40}));

    assertThat(sum.toIntArray()).isEqualTo(new int[] {2, 4});
    assertThat(a.toIntArray()).isEqualTo(new int[] {5, 6});
  }

  @Test
  void aReadOnlyViewFollowsItsArrayAndRefusesWrites() {
    NDArray a = mx.floats(1);
    NDArray view = a.asReadOnly();
    a.copyFrom(new float[] {2});

    assertThat(mx.add(view, view).item()).isEqualTo(4);
    assertThrows(IllegalArgumentException.class, () -> view.copyFrom(new float[] {3}));
    assertThrows(
        IllegalArgumentException.class,
        () -> mx.invoke("negative", List.of(a), Map.of(), List.of(view)));
    assertThrows(ReadOnlyBufferException.class, () -> view.buffer().putFloat(0, 3));
    view.close();
    assertThrows(IllegalStateException.class, view::item);
    assertThat(a.item()).isEqualTo(2);
  }
}
