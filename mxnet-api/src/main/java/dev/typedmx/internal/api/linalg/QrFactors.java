package dev.typedmx.internal.api.linalg;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Scope;
import dev.typedmx.Shape;
import dev.typedmx.api.ops.NpLinalgQrOptions;
import dev.typedmx.api.ops.Qr;
import dev.typedmx.internal.api.steps.StepScope;
import java.util.List;

/** The QR factorization, and the orthonormal bases that it finds. */
public final class QrFactors {
  private QrFactors() {}

  public static List<NDArray> qr(Scope scope, NDArray a, NpLinalgQrOptions.Mode mode) {
    return StepScope.all(scope, s -> factors(s, a, mode == NpLinalgQrOptions.Mode.COMPLETE));
  }

  private static List<NDArray> factors(StepScope s, NDArray a, boolean complete) {
    Matrices matrices = Matrices.of("qr", a);
    DType dtype = Matrices.precision(a);
    long m = matrices.rows();
    long n = matrices.columns();
    long k = complete ? m : matrices.smallerSide();
    if (matrices.isEmpty()) {
      return List.of(
          k == m ? matrices.identity(s, dtype, m) : matrices.zeros(s, dtype, m, k),
          matrices.zeros(s, dtype, k, n));
    }
    Qr parts = factor(s, matrices.stack(s, dtype), k);
    return List.of(matrices.unstack(s, parts.q(), m, k), matrices.unstack(s, parts.r(), k, n));
  }

  /** Adds to a stack of orthonormal columns, until each matrix is square. */
  static NDArray complete(StepScope s, NDArray stack) {
    long m = stack.shape().get(1);
    NDArray q = factor(s, stack, m).q();
    return beside(s, stack, columns(s, q, stack.shape().get(2), m));
  }

  /** Factors a stack, with k columns in Q. */
  private static Qr factor(StepScope s, NDArray stack, long k) {
    long n = stack.shape().get(2);
    if (n < k) {
      // Columns of zeros hold the places of the added vectors.
      NDArray zeros = s.zeros(Shape.of(stack.shape().get(0), k, k - n), stack.dtype());
      Qr square = factor(s, beside(s, stack, zeros), k);
      return new Qr(square.q(), columns(s, square.r(), 0, n));
    }
    if (n > k) {
      // The library's workspace is too small for most wide matrices.
      Qr square = factor(s, columns(s, stack, 0, k), k);
      NDArray rest = s.nd.linalgGemm2(square.q(), columns(s, stack, k, n), o -> o.transposeA(true));
      return new Qr(square.q(), beside(s, square.r(), rest));
    }
    return Lapack.qr(s, stack);
  }

  private static NDArray columns(StepScope s, NDArray stack, long from, long to) {
    int begin = Math.toIntExact(from); // MXNet 1.9.1 takes an int.
    return s.nd.sliceAxis(stack, 2, begin, to);
  }

  private static NDArray beside(StepScope s, NDArray left, NDArray right) {
    return s.nd.concat(List.of(left, right), o -> o.dim(2));
  }
}
