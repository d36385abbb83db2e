package dev.typedmx.api.extending;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.typedmx.DType;
import dev.typedmx.MXNetException;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.StorageType;
import dev.typedmx.api.MX;
import dev.typedmx.api.ops.Legacy;
import dev.typedmx.spi.LegacyCall;
import java.nio.ByteBuffer;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;
import org.junit.jupiter.params.provider.ValueSource;

class LegacyFunctionsTest {
  private final MX mx = MX.open();
  private final Legacy legacy = mx.legacy();
  private final NDArray matrix = mx.array(new float[] {1, 2, 3, 4, 5, 6}, Shape.of(2, 3));
  private final NDArray pair = mx.array(new float[] {2, 0});

  @AfterEach
  void close() {
    mx.close();
  }

  @ParameterizedTest
  @FieldSource("dev.typedmx.api.TestedLine#DTYPES")
  void setValueFillsEveryDtype(DType dtype) {
    NDArray array = zeros(Shape.of(3), dtype);

    assertThat(legacy.setValue(1, array)).isSameInstanceAs(array);

    assertThat(array.toDoubleArray()).isEqualTo(new double[] {1, 1, 1});
  }

  @Test
  void setValueTakesScalarsAndEmptyArrays() {
    assertThat(legacy.setValue(2.5, zeros(Shape.of(), DType.FLOAT32)).toFloatArray())
        .isEqualTo(new float[] {2.5f});
    for (Shape empty : List.of(Shape.of(0), Shape.of(2, 0), Shape.of(0, 2))) {
      assertThat(legacy.setValue(1, zeros(empty, DType.FLOAT32)).toFloatArray()).isEmpty();
    }
  }

  @Test
  void setValueOverwritesAResultInOneDnnsLayout() {
    NDArray y =
        mx.npx()
            .convolution(
                mx.np().ones(Shape.of(1, 16, 8, 8)),
                mx.np().ones(Shape.of(16, 16, 3, 3)),
                Shape.of(3, 3),
                16);

    assertThat(mx.np().sum(legacy.setValue(2, y)).toFloatArray()[0]).isEqualTo(2f * 16 * 6 * 6);
  }

  @Test
  void setValueRefusesWhatAnIntegerArrayWouldNotHold() {
    for (double value : new double[] {-1, 256, 0.5, Double.NaN, Double.POSITIVE_INFINITY}) {
      assertRefused("exactly", () -> legacy.setValue(value, zeros(Shape.of(1), DType.UINT8)));
    }
    assertRefused("exactly", () -> legacy.setValue(16777217, zeros(Shape.of(1), DType.INT64)));
    assertThat(legacy.setValue(-128, zeros(Shape.of(1), DType.INT8)).toLongArray())
        .isEqualTo(new long[] {-128});
  }

  @Test
  void onehotEncodeFillsItsMatrix() {
    assertThat(legacy.onehotEncode(pair, matrix)).isSameInstanceAs(matrix);

    assertThat(matrix.toFloatArray()).isEqualTo(new float[] {0, 0, 1, 1, 0, 0});
  }

  @Test
  void fillElementGivesACopyOrWritesInPlace() {
    float[] filled = {1, 2, 2, 0, 5, 6};

    assertThat(legacy.fillElement0index(matrix, pair, pair).toFloatArray()).isEqualTo(filled);
    assertThat(matrix.toFloatArray()).isEqualTo(new float[] {1, 2, 3, 4, 5, 6});

    legacy.fillElement0index(matrix, pair, pair, o -> o.out(matrix));
    assertThat(matrix.toFloatArray()).isEqualTo(filled);
  }

  @Test
  void aMatrixCanHaveNoRows() {
    NDArray none = zeros(Shape.of(0), DType.FLOAT32);
    NDArray empty = zeros(Shape.of(0, 3), DType.FLOAT32);

    assertThat(legacy.fillElement0index(empty, none, none).toFloatArray()).isEmpty();
    assertThat(legacy.onehotEncode(none, empty).toFloatArray()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(floats = {-1, 3, 0.5f, Float.NaN, Float.POSITIVE_INFINITY})
  void aBadIndexIsRefused(float index) {
    NDArray indices = mx.array(new float[] {0, index});

    assertRefused("that of row 1 is " + index, () -> legacy.onehotEncode(indices, matrix));
    assertRefused("from 0 to 2", () -> legacy.fillElement0index(matrix, pair, indices));
  }

  @Test
  void wrongShapesAndDtypesAreRefused() {
    NDArray three = mx.array(new float[3]);
    NDArray longs = mx.array(new long[2]);

    assertRefused("needs a matrix", () -> legacy.onehotEncode(pair, pair));
    assertRefused("indices to be float32 (2,)", () -> legacy.onehotEncode(three, matrix));
    assertRefused("not int64 (2,)", () -> legacy.onehotEncode(longs, matrix));
    assertRefused(
        "matrix to be float32", () -> legacy.onehotEncode(pair, zeros(Shape.of(2, 3), DType.INT8)));
    assertRefused("values to be", () -> legacy.fillElement0index(matrix, three, pair));
    assertRefused(
        "out to be", () -> legacy.fillElement0index(matrix, pair, pair, o -> o.out(three)));
  }

  @Test
  void readOnlySparseAndClosedArraysAreRefused() {
    NDArray sparse = mx.nd().castStorage(matrix, StorageType.CSR);
    assertRefused("read-only", () -> legacy.setValue(1, matrix.asReadOnly()));
    assertRefused("read-only", () -> legacy.onehotEncode(pair, matrix.asReadOnly()));
    assertRefused("out is sparse", () -> legacy.setValue(1, sparse));
    assertRefused("matrix is sparse", () -> legacy.fillElement0index(sparse, pair, pair));

    pair.close();

    assertThat(assertThrows(IllegalStateException.class, () -> legacy.onehotEncode(pair, matrix)))
        .hasMessageThat()
        .contains("cannot use indices");
  }

  @Test
  void aRecordingScopeIsRefused() {
    try (MX tape = mx.recording()) {
      assertThat(assertThrows(IllegalStateException.class, () -> tape.legacy().setValue(1, pair)))
          .hasMessageThat()
          .contains("cannot be recorded");
      assertThrows(IllegalStateException.class, () -> legacy.setValue(1, pair));
      assertThat(tape.paused().legacy().setValue(1, pair).toFloatArray()[0]).isEqualTo(1);
    }
  }

  @Test
  void aCallIsCheckedAgainstTheLibrarysCounts() {
    assertRefused("input arrays of _onehot_encode is 2", LegacyCall.of(mx, "_onehot_encode")::one);
    assertRefused("output arrays of _set_value is 1", LegacyCall.of(mx, "_set_value")::one);
    LegacyCall noScalar = LegacyCall.of(mx, "_set_value");
    noScalar.out(pair);
    assertRefused("needs the scalar src", noScalar::one);
    assertThrows(MXNetException.class, () -> LegacyCall.of(mx, "_no_such_function"));
  }

  private NDArray zeros(Shape shape, DType dtype) {
    return mx.fromRawBytes(
        ByteBuffer.allocate((int) shape.size() * dtype.byteSize()), shape, dtype);
  }

  static void assertRefused(String detail, Executable call) {
    assertWithMessage(detail)
        .that(assertThrows(IllegalArgumentException.class, call))
        .hasMessageThat()
        .contains(detail);
  }
}
