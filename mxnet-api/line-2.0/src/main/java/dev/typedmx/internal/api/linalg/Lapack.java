package dev.typedmx.internal.api.linalg;

import dev.typedmx.NDArray;
import dev.typedmx.api.ops.Qr;
import dev.typedmx.internal.api.OperatorChain;
import java.util.List;
import java.util.Map;

/** The steps for which only this line has an operator. */
final class Lapack {
  private Lapack() {}

  /** Factors a stack of matrices that are not wide. */
  static Qr qr(OperatorChain chain, NDArray stack) {
    List<NDArray> parts = chain.all("_npi_qr", Map.of(), stack);
    return new Qr(parts.get(0), parts.get(1));
  }

  /** The solution, the residuals, the rank and the singular values, from float64 arrays. */
  static List<NDArray> lstsq(OperatorChain chain, NDArray a, NDArray b, double rcond) {
    return chain.all("_npi_lstsq", Map.of("rcond", Double.toString(rcond)), a, b);
  }
}
