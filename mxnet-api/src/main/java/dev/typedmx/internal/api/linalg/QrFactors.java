package dev.typedmx.internal.api.linalg;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.ops.Qr;
import dev.typedmx.internal.api.OperatorChain;
import java.util.Map;

/** The QR factorization, and the orthonormal bases that it finds. */
public final class QrFactors {
  private QrFactors() {}

  /**
   * {@return the factors of each matrix}
   *
   * @param chain runs the steps
   * @param a the matrices
   * @param complete whether Q is square
   */
  public static Qr qr(OperatorChain chain, NDArray a, boolean complete) {
    Matrices matrices = Matrices.of("qr", a);
    DType dtype = Matrices.precision(a);
    long m = matrices.rows();
    long n = matrices.columns();
    long k = complete ? m : matrices.smallerSide();
    if (matrices.isEmpty()) {
      return new Qr(
          k == m ? matrices.identity(chain, dtype, m) : matrices.zeros(chain, dtype, m, k),
          matrices.zeros(chain, dtype, k, n));
    }
    Qr parts = factor(chain, matrices.stack(chain, dtype), k);
    return new Qr(
        matrices.unstack(chain, parts.q(), m, k), matrices.unstack(chain, parts.r(), k, n));
  }

  /** Adds to a stack of orthonormal columns, until each matrix is square. */
  static NDArray complete(OperatorChain chain, NDArray stack) {
    long m = stack.shape().get(1);
    NDArray q = factor(chain, stack, m).q();
    return beside(chain, stack, columns(chain, q, stack.shape().get(2), m));
  }

  /** Factors a stack, with k columns in Q. */
  private static Qr factor(OperatorChain chain, NDArray stack, long k) {
    long n = stack.shape().get(2);
    if (n < k) {
      // Columns of zeros hold the places of the added vectors.
      NDArray zeros = chain.zeros(Shape.of(stack.shape().get(0), k, k - n), stack.dtype());
      Qr square = factor(chain, beside(chain, stack, zeros), k);
      return new Qr(square.q(), columns(chain, square.r(), 0, n));
    }
    if (n > k) {
      // The library's workspace is too small for most wide matrices.
      Qr square = factor(chain, columns(chain, stack, 0, k), k);
      NDArray rest =
          chain.run(
              "_linalg_gemm2",
              Map.of("transpose_a", "true"),
              square.q(),
              columns(chain, stack, k, n));
      return new Qr(square.q(), beside(chain, square.r(), rest));
    }
    return Lapack.qr(chain, stack);
  }

  private static NDArray columns(OperatorChain chain, NDArray stack, long from, long to) {
    return chain.run(
        "slice_axis",
        Map.of("axis", "2", "begin", Long.toString(from), "end", Long.toString(to)),
        stack);
  }

  private static NDArray beside(OperatorChain chain, NDArray left, NDArray right) {
    return chain.run("Concat", Map.of("dim", "2"), left, right);
  }
}
