package dev.typedmx.internal.api.linalg;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.ops.Qr;
import dev.typedmx.internal.api.Operand;
import dev.typedmx.internal.api.OperatorChain;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;

/** The steps for which this line has no operator, from those that it has. */
final class Lapack {
  private Lapack() {}

  /** Factors a stack of matrices that are not wide. */
  static Qr qr(OperatorChain chain, NDArray stack) {
    // If the transpose is L Q, the matrix is the transpose of Q times that of L.
    List<NDArray> parts = chain.all("_linalg_gelqf", Map.of(), Matrices.transpose(chain, stack));
    return new Qr(Matrices.transpose(chain, parts.get(0)), Matrices.transpose(chain, parts.get(1)));
  }

  /** The solution, the residuals, the rank and the singular values, from float64 arrays. */
  static List<NDArray> lstsq(OperatorChain chain, NDArray a, NDArray b, double rcond) {
    // LAPACK takes a cutoff outside these bounds for its precision.
    double cutoff = rcond > 0 && rcond < 1 ? rcond : Math.ulp(1.0) / 2;
    long m = a.shape().get(0);
    long n = a.shape().get(1);
    long k = b.shape().ndim() == 1 ? 1 : b.shape().get(1);
    NDArray values = SingularValues.svd(chain, a, false).s();
    double[] sizes = values.toDoubleArray();
    long rank = DoubleStream.of(sizes).filter(size -> size > cutoff * sizes[0]).count();
    NDArray sides = chain.reshape(b, Shape.of(m, k));
    NDArray inverse = SingularValues.pinv(chain, a, Operand.real(cutoff), false);
    NDArray x = product(chain, inverse, sides);
    NDArray residuals = chain.zeros(Shape.of(0), DType.FLOAT64);
    if (rank == n && m > n && k > 0) {
      NDArray errors = chain.run("_npi_subtract", sides, product(chain, a, x));
      residuals = chain.run("_npi_sum", Map.of("axis", "0"), chain.run("_npi_square", errors));
    }
    return List.of(
        b.shape().ndim() == 1 ? chain.reshape(x, Shape.of(n)) : x,
        residuals,
        chain.number((double) rank, DType.INT64),
        values);
  }

  private static NDArray product(OperatorChain chain, NDArray left, NDArray right) {
    return left.shape().size() == 0 || right.shape().size() == 0
        ? chain.zeros(Shape.of(left.shape().get(0), right.shape().get(1)), DType.FLOAT64)
        : chain.run("dot", left, right);
  }
}
