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
    if (s.keepsFree(a)) {
      Qr parts = freeFactors(s, matrices.stack(s, dtype), complete);
      return List.of(matrices.unstack(s, parts.q()), matrices.unstack(s, parts.r()));
    }
    long m = matrices.rows();
    long n = matrices.columns();
    long k = complete ? m : matrices.smallerSide();
    if (matrices.isEmpty()) {
      return List.of(
          k == m ? matrices.identity(s, dtype, m) : matrices.zeros(s, dtype, m, k),
          matrices.zeros(s, dtype, k, n));
    }
    Qr parts = factor(s, matrices.stack(s, dtype), k);
    return List.of(matrices.unstack(s, parts.q()), matrices.unstack(s, parts.r()));
  }

  /** Adds to a stack of orthonormal columns, until each matrix is square. */
  static NDArray complete(StepScope s, NDArray stack) {
    if (s.keepsFree(stack)) {
      NDArray square = firstColumns(s, stack, s.positions(stack, 1));
      return s.np.where(
          s.np.less(s.positions(stack, 1), s.extent(stack, 2)), square, Lapack.qr(s, square).q());
    }
    long m = stack.shape().get(1);
    long n = stack.shape().get(2);
    return m == n ? stack : beside(s, stack, columns(s, factor(s, stack, m).q(), n, m));
  }

  /** One sequence of steps for tall and wide matrices, so that a trace serves both. */
  private static Qr freeFactors(StepScope s, NDArray stack, boolean complete) {
    NDArray wanted = complete ? s.positions(stack, 1) : Matrices.diagonalPositions(s, stack);
    NDArray q = reflected(s, firstColumns(s, stack, wanted)).q();
    NDArray upper = s.np.lessEqual(s.np.expandDims(wanted, 1), s.positions(stack, 2));
    return new Qr(q, s.np.where(upper, s.nd.linalgGemm2(q, stack, o -> o.transposeA(true)), 0.0));
  }

  /** Those beyond the last are zeros. */
  private static NDArray firstColumns(StepScope s, NDArray stack, NDArray positions) {
    NDArray padded = beside(s, stack, s.np.zerosLike(columns(s, stack, 0, 1)));
    return s.np.take(padded, s.np.minimum(positions, s.extent(stack, 2)), o -> o.axis(2));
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
    return reflected(s, stack);
  }

  private static Qr reflected(StepScope s, NDArray stack) {
    // An infinity becomes NaN between LAPACK's two routines.
    Nans nans = Nans.where(s, s.np.logicalNot(s.np.isfinite(stack)), stack);
    Qr parts = Lapack.qr(s, nans.clean());
    NDArray below = s.np.less(Matrices.offsets(s, parts.r()), 0);
    return new Qr(nans.spoil(s, parts.q()), s.np.where(below, 0.0, nans.spoil(s, parts.r())));
  }

  private static NDArray columns(StepScope s, NDArray stack, long from, long to) {
    int begin = Math.toIntExact(from); // MXNet 1.9.1 takes an int.
    return s.nd.sliceAxis(stack, 2, begin, to);
  }

  private static NDArray beside(StepScope s, NDArray left, NDArray right) {
    return s.nd.concat(List.of(left, right), o -> o.dim(2));
  }
}
