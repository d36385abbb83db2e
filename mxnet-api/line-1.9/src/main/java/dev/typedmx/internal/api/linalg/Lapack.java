package dev.typedmx.internal.api.linalg;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.ops.Lq;
import dev.typedmx.api.ops.Lstsq;
import dev.typedmx.api.ops.Qr;
import dev.typedmx.internal.api.steps.StepScope;
import java.util.stream.DoubleStream;

/** The steps for which this line has no operator, from those that it has. */
final class Lapack {
  private Lapack() {}

  /** Factors a stack of matrices that are not wide. */
  static Qr qr(StepScope s, NDArray stack) {
    // If the transpose is L Q, the matrix is the transpose of Q times that of L.
    Lq parts = s.nd.linalgGelqf(Matrices.transpose(s, stack));
    return new Qr(Matrices.transpose(s, parts.q()), Matrices.transpose(s, parts.l()));
  }

  /** For float64 arrays, and a cutoff between 0 and 1. */
  static Lstsq lstsq(StepScope s, NDArray a, NDArray b, double cutoff) {
    long m = a.shape().get(0);
    long n = a.shape().get(1);
    long k = b.shape().ndim() == 1 ? 1 : b.shape().get(1);
    NDArray values = s.np.linalg().svdvals(a);
    double[] sizes = values.toDoubleArray();
    long rank = DoubleStream.of(sizes).filter(size -> size > cutoff * sizes[0]).count();
    NDArray sides = s.reshape(b, Shape.of(m, k));
    NDArray inverse = s.np.linalg().pinv(a, o -> o.rcond(cutoff));
    NDArray x = product(s, inverse, sides);
    NDArray residuals = s.zeros(Shape.of(0), DType.FLOAT64);
    if (rank == n && m > n && k > 0) {
      NDArray errors = s.np.subtract(sides, product(s, a, x));
      residuals = s.bare.npSum(s.bare.npSquare(errors), o -> o.axis(0));
    }
    return new Lstsq(
        b.shape().ndim() == 1 ? s.reshape(x, Shape.of(n)) : x,
        residuals,
        s.number((double) rank, DType.INT64),
        values);
  }

  private static NDArray product(StepScope s, NDArray left, NDArray right) {
    return left.shape().size() == 0 || right.shape().size() == 0
        ? s.zeros(Shape.of(left.shape().get(0), right.shape().get(1)), DType.FLOAT64)
        : s.nd.dot(left, right);
  }
}
