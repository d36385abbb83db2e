package dev.typedmx.api;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.StorageType;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** What the recorded NumPy expressions do not show: dtypes, ownership, messages and extremes. */
final class IndexingTest {
  private final MX mx = MX.open();

  @AfterEach
  void close() {
    mx.close();
  }

  private NDArray counting(long... shape) {
    return mx.array(LongStream.range(0, Shape.of(shape).size()).toArray(), Shape.of(shape));
  }

  @Test
  void everyDtypeIsReadAndWrittenBySliceAndByPosition() {
    for (DType dtype : TestedLine.DTYPES) {
      NDArray a = mx.array(new long[] {0, 1, 1, 0, 0, 1}, Shape.of(2, 3), dtype);
      NDArray row = mx.get(a, Index.at(0), Index.all().step(-1));
      assertEquals(dtype, row.dtype());
      assertArrayEquals(new long[] {1, 1, 0}, row.toLongArray(), dtype.name());
      assertArrayEquals(
          new long[] {1, 0, 1, 0}, mx.get(a, Index.all(), Index.array(2, 0)).toLongArray());
      assertEquals(dtype, mx.get(a, Index.to(0)).dtype());

      mx.set(a, row, Index.at(1));
      mx.set(a, mx.array(new double[] {0, 1, 0}), Index.at(0), Index.array(0, 0, 2));
      mx.set(a, 0, Index.all(), Index.at(1));
      assertArrayEquals(new long[] {1, 0, 0, 1, 0, 0}, a.toLongArray(), dtype.name());
      mx.set(a, 1.0);
      assertArrayEquals(new long[] {1, 1, 1, 1, 1, 1}, a.toLongArray(), dtype.name());
    }
  }

  @Test
  void integersKeepEveryBit() {
    for (DType dtype : TestedLine.DTYPES) {
      if (dtype != DType.BOOL && !dtype.isFloatingPoint()) {
        int width = dtype.byteSize();
        byte[] bytes = new byte[64 * width];
        new Random(1).nextBytes(bytes);
        NDArray a = mx.fromRawBytes(ByteBuffer.wrap(bytes), Shape.of(64), dtype);
        mx.set(a, 0, Index.at(0));
        assertArrayEquals(
            Arrays.copyOfRange(bytes, width, bytes.length),
            mx.get(a, Index.from(1)).toRawBytes(),
            dtype.name());
      }
    }
  }

  @Test
  void numbersArriveIntact() {
    NDArray integers = counting(2);
    mx.set(integers, Long.MAX_VALUE - 1, Index.at(0));
    mx.set(integers, -2.9, Index.at(1));
    assertArrayEquals(new long[] {Long.MAX_VALUE - 1, -2}, integers.toLongArray());

    double[] reals = {Double.MIN_VALUE, Double.NaN, Double.NEGATIVE_INFINITY, -0.0, 0.1 + 0.2};
    NDArray a = mx.array(new double[reals.length]);
    for (int i = 0; i < reals.length; i++) {
      mx.set(a, reals[i], Index.at(i));
    }
    assertArrayEquals(reals, a.toDoubleArray());
  }

  @Test
  void aNumberThatTheDtypeCannotHoldIsRefused() {
    NDArray bytes = mx.array(new long[] {7}, DType.UINT8);
    assertThrows(IllegalArgumentException.class, () -> mx.set(bytes, 256, Index.at(0)));
    assertThrows(IllegalArgumentException.class, () -> mx.set(bytes, Double.NaN, Index.at(0)));
    assertEquals(7, bytes.item());
  }

  @Test
  void getCopiesEvenTheWholeArray() {
    NDArray a = counting(3);
    mx.set(mx.get(a), 9);
    mx.set(mx.get(a.asReadOnly(), Index.all()), 9);
    assertArrayEquals(new long[] {0, 1, 2}, a.toLongArray());
  }

  @Test
  void anArrayCanBeAssignedToItself() {
    NDArray a = counting(4);
    mx.set(a, a.asReadOnly(), Index.all().step(-1));
    assertArrayEquals(new long[] {3, 2, 1, 0}, a.toLongArray());
    mx.set(a, a, Index.array(a));
    assertArrayEquals(new long[] {0, 1, 2, 3}, a.toLongArray());
  }

  @Test
  void onlyTheResultIsLeftInTheScope() {
    // Either goes through a copy in another dtype.
    DType dtype = TestedLine.IS_NEWEST ? DType.INT16 : DType.BFLOAT16;
    NDArray a = mx.array(new long[24], Shape.of(2, 3, 4), dtype);
    long before = MX.liveHandles();
    mx.get(a, Index.all(), Index.array(2, 0), Index.range(0, 4, 2)).close();
    mx.get(a, Index.at(1)).close();
    mx.set(a, 1, Index.all(), Index.array(2, 0, 2));
    assertThrows(IndexOutOfBoundsException.class, () -> mx.set(a, 1, Index.array(2)));
    assertThat(MX.liveHandles()).isAtMost(before);
  }

  @Test
  void theLastOfManyRepeatsStays() {
    NDArray a = counting(2);
    long[] positions = LongStream.range(0, 100_000).map(i -> i % 2).toArray();
    mx.set(a, counting(positions.length), Index.array(positions));
    assertArrayEquals(new long[] {99_998, 99_999}, a.toLongArray());
  }

  @Test
  void extremeBoundsAndStepsDoNotOverflow() {
    NDArray a = counting(3);
    long min = Long.MIN_VALUE;
    long max = Long.MAX_VALUE;
    assertArrayEquals(new long[] {0, 1, 2}, mx.get(a, Index.range(min, max)).toLongArray());
    assertArrayEquals(new long[] {0}, mx.get(a, Index.range(min, max, max)).toLongArray());
    assertArrayEquals(new long[] {2}, mx.get(a, Index.range(max, min, min)).toLongArray());
    assertThrows(IndexOutOfBoundsException.class, () -> mx.get(a, Index.at(min)));
  }

  @Test
  void arraysWithMoreAxesThanAnyKernelAreIndexed() {
    NDArray a = counting(2, 1, 2, 1, 1, 1, 1, 1, 1, 1, 1, 2);
    mx.set(a, -1, Index.ellipsis(), Index.at(0));
    assertArrayEquals(
        new long[] {1, -1, 3, -1, 5, -1, 7, -1},
        mx.get(a, Index.ellipsis(), Index.all().step(-1)).toLongArray());
  }

  @Test
  void aSparseArrayIsReadButNotWritten() {
    NDArray dense = mx.array(new float[] {0, 5, 6, 0}, Shape.of(2, 2));
    NDArray sparse = mx.nd().castStorage(dense, StorageType.CSR);
    assertArrayEquals(new float[] {5, 0}, mx.get(sparse, Index.all(), Index.at(1)).toFloatArray());
    assertThrows(IllegalArgumentException.class, () -> mx.set(sparse, 1, Index.at(0)));
  }

  @Test
  void aReadOnlyArrayIsRefusedEvenIfNothingIsChosen() {
    NDArray view = counting(3).asReadOnly();
    assertThat(assertThrows(IllegalArgumentException.class, () -> mx.set(view, 1, Index.to(0))))
        .hasMessageThat()
        .contains("read-only");
  }

  @Test
  void aBadPositionIsNamedWithItsAxisAndSize() {
    NDArray a = counting(2, 3);
    for (Index bad : new Index[] {Index.at(-4), Index.array(0, -4)}) {
      assertThat(assertThrows(IndexOutOfBoundsException.class, () -> mx.get(a, Index.all(), bad)))
          .hasMessageThat()
          .isEqualTo("Index -4 is out of bounds for axis 1 with size 3");
    }
  }

  @Test
  void indicesOfTheWrongKindAreRefused() {
    NDArray a = counting(2);
    NDArray reals = mx.array(new float[] {0, 1});
    NDArray flags = mx.array(new boolean[] {false, true});
    for (Index bad : new Index[] {Index.array(reals), Index.array(flags), Index.mask(reals)}) {
      assertThat(assertThrows(IllegalArgumentException.class, () -> mx.get(a, bad)))
          .hasMessageThat()
          .contains("Cast it");
    }
    assertThrows(IllegalArgumentException.class, () -> Index.all().step(0));
  }
}
