package dev.typedmx;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class SparseTest {
  private final TestScope mx = new TestScope();

  @AfterEach
  void close() {
    mx.close();
  }

  @Test
  void aCsrMatrixIsReadBackAndUsedByOperators() {
    NDArray m =
        mx.csr(
            mx.floats(1, 2, 3),
            mx.array(new int[] {0, 2, 1}),
            mx.longs(0, 2, 2, 3),
            Shape.of(3, 3));

    assertThat(m.storageType()).isEqualTo(StorageType.CSR);
    assertThat(m.toIntArray()).isEqualTo(new int[] {1, 0, 2, 0, 0, 0, 0, 3, 0});
    assertThat(mx.sparseValues(m).toIntArray()).isEqualTo(new int[] {1, 2, 3});
    assertThat(mx.sparseIndices(m).toIntArray()).isEqualTo(new int[] {0, 2, 1});
    assertThat(mx.sparseIndptr(m).toIntArray()).isEqualTo(new int[] {0, 2, 2, 3});
    assertThat(mx.invoke("dot", List.of(m, mx.ones(3, 1)), Map.of()).get(0).toIntArray())
        .isEqualTo(new int[] {3, 0, 3});
    assertThrows(IllegalStateException.class, m::buffer);
    assertThrows(IllegalArgumentException.class, () -> m.copyFrom(new float[9]));
  }

  @Test
  void aSumThatTheLibraryLeavesPaddedAndUnsortedIsReadInOrder() {
    NDArray a = mx.csr(mx.floats(1, 2), mx.longs(0, 3), mx.longs(0, 0, 2), Shape.of(2, 4));
    NDArray b = mx.csr(mx.floats(10, 20), mx.longs(1, 3), mx.longs(0, 0, 2), Shape.of(2, 4));

    NDArray sum = mx.invoke("elemwise_add", List.of(a, b), Map.of()).get(0);

    assertThat(sum.toIntArray()).isEqualTo(new int[] {0, 0, 0, 0, 1, 10, 0, 22});
    assertThat(mx.sparseIndices(sum).toIntArray()).isEqualTo(new int[] {0, 1, 3});
    assertThat(mx.sparseValues(sum).toIntArray()).isEqualTo(new int[] {1, 10, 22});
  }

  @Test
  void aRowSparseArrayOfAnyDTypeReadsAsDense() {
    for (DType dtype : DType.values()) {
      NDArray rows =
          mx.rowSparse(
              mx.array(new int[] {1, 0, 1, 1}, Shape.of(2, 2), dtype),
              mx.longs(0, 2),
              Shape.of(3, 2));

      assertThat(rows.dtype()).isEqualTo(dtype);
      assertThat(rows.toIntArray()).isEqualTo(new int[] {1, 0, 0, 0, 1, 1});
    }
  }

  @Test
  void arraysThatStoreNothingAreZeros() {
    NDArray zeros = mx.array(new float[4], Shape.of(2, 2));
    for (NDArray a :
        List.of(
            mx.csr(mx.floats(), mx.longs(), mx.longs(0, 0, 0), Shape.of(2, 2)),
            mx.rowSparse(mx.array(new float[0], Shape.of(0, 2)), mx.longs(), Shape.of(2, 2)),
            mx.invoke("cast_storage", List.of(zeros), Map.of("stype", "csr")).get(0),
            mx.invoke("cast_storage", List.of(zeros), Map.of("stype", "row_sparse")).get(0))) {
      assertThat(a.toIntArray()).isEqualTo(new int[4]);
      assertThat(mx.add(a, a).toIntArray()).isEqualTo(new int[4]);
      assertThat(mx.sparseValues(a).shape().size()).isEqualTo(0);
    }
  }

  @Test
  void malformedPartsAreRefused() {
    NDArray two = mx.floats(1, 2);
    Shape shape = Shape.of(2, 2);
    List<Runnable> mistakes =
        List.of(
            () -> mx.csr(two, mx.longs(0, 2), mx.longs(0, 1, 2), shape),
            () -> mx.csr(two, mx.longs(0, -1), mx.longs(0, 1, 2), shape),
            () -> mx.csr(two, mx.longs(1, 1), mx.longs(0, 2, 2), shape),
            () -> mx.csr(two, mx.longs(0, 1), mx.longs(0, 9, 2), shape),
            () -> mx.csr(two, mx.longs(0, 1), mx.longs(1, 1, 2), shape),
            () -> mx.csr(two, mx.longs(0, 1), mx.longs(0, 2), shape),
            () -> mx.csr(two, mx.longs(0), mx.longs(0, 1, 1), shape),
            () -> mx.csr(two, mx.floats(0, 1), mx.longs(0, 1, 2), shape),
            () -> mx.csr(two, mx.longs(0, 1), mx.longs(0, 1, 2), Shape.of(2)),
            () -> mx.rowSparse(two, mx.longs(1, 0), Shape.of(2)),
            () -> mx.rowSparse(two, mx.longs(0, 1), shape),
            () -> mx.rowSparse(two, mx.longs(0, 1), Shape.of()),
            () -> mx.sparseValues(two),
            () -> mx.sparseIndptr(mx.rowSparse(two, mx.longs(0, 1), Shape.of(2))));
    mistakes.forEach(mistake -> assertThrows(IllegalArgumentException.class, mistake::run));
  }
}
