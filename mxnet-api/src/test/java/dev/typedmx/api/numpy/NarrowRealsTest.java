package dev.typedmx.api.numpy;

import static com.google.common.truth.Truth.assertThat;
import static dev.typedmx.DType.BFLOAT16;
import static dev.typedmx.DType.FLOAT16;
import static dev.typedmx.DType.FLOAT32;
import static dev.typedmx.DType.FLOAT64;
import static java.lang.Double.POSITIVE_INFINITY;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.typedmx.DType;
import dev.typedmx.MXNetException;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.MX;
import dev.typedmx.api.OnlyOn;
import dev.typedmx.api.ops.Np;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Dtypes and routes that the comparison with NumPy cannot reach, and digits that it overlooks. */
final class NarrowRealsTest {
  private final MX mx = MX.open();
  private final Np np = mx.np();

  @AfterEach
  void close() {
    mx.close();
  }

  @Test
  void float16TotalsKeepAnInfinity() {
    NDArray x = vector(FLOAT16, 1, POSITIVE_INFINITY, 2);

    for (NDArray total :
        List.of(mx.internal().npSum(x), mx.internal().npMean(x), mx.nd().sum(x), mx.nd().mean(x))) {
      assertHolds(total, FLOAT16, POSITIVE_INFINITY);
    }
  }

  @Test
  void aFloat16MeanOutlastsItsSum() {
    NDArray x = vector(FLOAT16, 60_000, 60_000, 0);

    assertHolds(mx.nd().mean(x), FLOAT16, 40_000);
    assertHolds(mx.internal().npMean(x), FLOAT16, 40_000);
  }

  @Test
  @OnlyOn(line = "2.0", because = "1.9.1 cannot cast bfloat16")
  void bfloat16MixesWithOtherReals() {
    NDArray a = vector(BFLOAT16, 1, 2, 3);
    for (DType other : List.of(FLOAT16, FLOAT32, FLOAT64)) {
      NDArray b = vector(other, 4, 5, 7);
      DType common = other == FLOAT64 ? FLOAT64 : FLOAT32;

      assertHolds(np.add(a, b), common, 5, 7, 10);
      assertHolds(np.subtract(b, a), common, 3, 3, 4);
      assertHolds(np.outer(a, b), common, 4, 5, 7, 8, 10, 14, 12, 15, 21);
      assertHolds(np.cross(a, b), common, -1, 5, -3);
      assertHolds(np.insert(a, 1, b), BFLOAT16, 1, 4, 5, 7, 2, 3);
      assertHolds(np.insert(b, 3, a), other, 4, 5, 7, 1, 2, 3);
      assertHolds(
          np.insert(np.reshape(a, Shape.of(3, 1)), 1, vector(other, 9), o -> o.axis(1)),
          BFLOAT16,
          1,
          9,
          2,
          9,
          3,
          9);
    }
  }

  @Test
  @SuppressWarnings("typedmx")
  void aJoinOnSevenAxesNarrowsNothing() {
    Shape shape = Shape.of(1, 1, 1, 1, 1, 1, 1);
    List<NDArray> parts =
        List.of(np.reshape(vector(FLOAT32, 1), shape), np.reshape(vector(FLOAT64, 0.1), shape));

    assertHolds(np.concatenate(parts), FLOAT64, 1, 0.1);
    assertHolds(np.stack(parts), FLOAT64, 1, 0.1);
    assertThrows(MXNetException.class, () -> mx.nd().concat(parts));
    assertThrows(MXNetException.class, () -> mx.nd().stack(parts));
  }

  @Test
  void higherDifferencesOfLargeValuesAreExact() {
    NDArray x = vector(FLOAT32, 0x1p24 - 6, 0x1p24 - 3, 0x1p24 - 1, 0x1p24);

    assertHolds(np.diff(x, o -> o.n(3)), FLOAT32, 0);
  }

  private NDArray vector(DType dtype, double... values) {
    return mx.array(values, Shape.of(values.length), dtype);
  }

  private static void assertHolds(NDArray actual, DType dtype, double... values) {
    assertThat(actual.dtype()).isEqualTo(dtype);
    assertThat(actual.toDoubleArray()).isEqualTo(values);
  }
}
