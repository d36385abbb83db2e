package dev.typedmx.api.ops;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.typedmx.DType;
import dev.typedmx.MXNetException;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.Index;
import dev.typedmx.api.MX;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The comparison with NumPy ignores the signs of factors, so here they are multiplied out. */
final class FactorizationsTest {
  private static final long[][] SHAPES = {
    {1, 1}, {4, 4}, {7, 3}, {3, 7}, {1, 5}, {5, 1}, {90, 2}, {2, 90}, {40, 40}
  };

  private final MX mx = MX.open();
  private final NpLinalg linalg = mx.np().linalg();

  @AfterEach
  void close() {
    mx.close();
  }

  private NDArray matrix(long... shape) {
    return mx.array(new Random(3).doubles(Shape.of(shape).size()).toArray(), Shape.of(shape));
  }

  private NDArray times(NDArray a, NDArray b) {
    return mx.nd().dot(a, b);
  }

  private static void assertClose(NDArray expected, NDArray actual) {
    assertEquals(expected.shape(), actual.shape());
    assertArrayEquals(expected.toDoubleArray(), actual.toDoubleArray(), 1e-12);
  }

  private void assertOrthonormal(NDArray columns) {
    long n = columns.shape().get(1);
    double[] eye = LongStream.range(0, n * n).mapToDouble(i -> i % (n + 1) == 0 ? 1 : 0).toArray();
    assertClose(mx.array(eye, Shape.of(n, n)), times(mx.nd().transpose(columns), columns));
  }

  @Test
  void singularVectorsAreSquareOrthonormalAndMultiplyOut() {
    for (long[] shape : SHAPES) {
      for (NDArray a : List.of(matrix(shape), mx.nd().onesLike(matrix(shape)))) {
        Svd svd = linalg.svd(a);
        assertEquals(Shape.of(shape[0], shape[0]), svd.u().shape());
        assertEquals(Shape.of(shape[1], shape[1]), svd.vh().shape());
        assertOrthonormal(svd.u());
        assertOrthonormal(svd.vh());
        Index used = Index.to(svd.s().shape().size());
        NDArray scaled = mx.np().multiply(mx.get(svd.u(), Index.all(), used), svd.s());
        assertClose(a, times(scaled, mx.get(svd.vh(), used)));
      }
    }
  }

  @Test
  void qrMultipliesOut() {
    for (long[] shape : SHAPES) {
      for (NpLinalgQrOptions.Mode mode : NpLinalgQrOptions.Mode.values()) {
        Qr qr = linalg.qr(matrix(shape), o -> o.mode(mode));
        assertOrthonormal(qr.q());
        assertClose(matrix(shape), times(qr.q(), qr.r()));
      }
    }
  }

  @Test
  void thePseudoInverseGivesTheLeastSquaresSolution() {
    for (long[] shape : SHAPES) {
      NDArray a = matrix(shape);
      for (long columns : new long[] {1, 50}) {
        NDArray b = matrix(shape[0], columns);
        assertClose(linalg.lstsq(a, b).x(), times(linalg.pinv(a), b));
      }
      assertEquals((double) Math.min(shape[0], shape[1]), linalg.matrixRank(a).item());
    }
  }

  @Test
  void eachColumnIsAnEigenvector() {
    NDArray a = times(matrix(4, 4), mx.nd().transpose(matrix(4, 4)));
    for (Eigen eigen : List.of(linalg.eig(a), linalg.eigh(a))) {
      NDArray vectors = eigen.eigenvectors();
      assertOrthonormal(vectors);
      assertClose(mx.np().multiply(vectors, eigen.eigenvalues()), times(a, vectors));
    }
  }

  @Test
  void complexEigenvaluesAreAnError() {
    NDArray rotation = mx.array(new float[] {0, -1, 1, 0}, Shape.of(2, 2));
    assertThat(assertThrows(MXNetException.class, () -> linalg.eigvals(rotation).toFloatArray()))
        .hasMessageThat()
        .contains("Complex");
  }

  @Test
  void outReceivesTheResultAndNothingElseIsLeft() {
    NDArray a = mx.array(new int[] {4, 0, 0, 1}, Shape.of(2, 2));
    checkOut(linalg.inv(a), out -> linalg.inv(a, o -> o.out(out)));
    checkOut(linalg.cholesky(a), out -> linalg.cholesky(a, o -> o.out(out)));
    checkOut(linalg.pinv(a), out -> linalg.pinv(a, o -> o.out(out)));
    checkOut(linalg.matrixRank(a), out -> linalg.matrixRank(a, o -> o.out(out)));
    checkOut(linalg.norm(a), out -> linalg.norm(a, o -> o.out(out)));
    checkOut(linalg.vectorNorm(a), out -> linalg.vectorNorm(a, o -> o.out(out)));
  }

  private void checkOut(NDArray expected, UnaryOperator<NDArray> call) {
    NDArray out = mx.nd().zerosLike(expected);
    long before = MX.liveHandles();
    assertSame(out, call.apply(out));
    assertThat(MX.liveHandles()).isAtMost(before);
    assertClose(expected, out);
  }

  @Test
  void halfPrecisionIsFactorizedInFloat32() {
    NDArray det = linalg.det(mx.array(new float[] {300, 0, 0, 300}, Shape.of(2, 2), DType.FLOAT16));
    assertEquals(DType.FLOAT32, det.dtype());
    assertEquals(90_000, det.item(), 0.1);
  }
}
