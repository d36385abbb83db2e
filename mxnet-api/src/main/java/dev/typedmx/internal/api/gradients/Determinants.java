package dev.typedmx.internal.api.gradients;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.api.ops.Np;
import dev.typedmx.api.ops.Svd;
import dev.typedmx.internal.api.steps.StepScope;
import dev.typedmx.spi.Request;
import java.util.List;
import java.util.stream.DoubleStream;

/** Determinants of matrices that may be singular. */
public final class Determinants {
  private Determinants() {}

  /**
   * {@return determinants} The gradient of one that is zero is the matrix of cofactors.
   *
   * @param request the call
   */
  public static List<NDArray> det(Request request) {
    NDArray a = request.inputs().get(0);
    return StepScope.all(
        request,
        s -> {
          NDArray det = s.run(request, a);
          if (!hasZero(det)) {
            return List.of(det);
          }
          NDArray terms = s.np.multiply(a, cofactors(s.paused(), a));
          NDArray sums = s.as(s.np.sum(terms, o -> o.axis(-2, -1)), det.dtype());
          return List.of(s.restated(det, s.np.reshape(sums, det.shape())));
        });
  }

  /**
   * {@return the signs and the logarithms of determinants}
   *
   * @param request the call
   */
  public static List<NDArray> slogdet(Request request) {
    return StepScope.all(
        request,
        s -> {
          List<NDArray> parts = request.call(s, request.inputs()).all();
          String reason = "The logarithm from slogdet has no gradient for a singular matrix.";
          return List.of(
              s.nd.stopGradient(parts.get(0)),
              hasZero(parts.get(0)) ? Surrogates.refused(s, parts.get(1), reason) : parts.get(1));
        });
  }

  private static boolean hasZero(NDArray a) {
    return DoubleStream.of(a.toDoubleArray()).anyMatch(value -> value == 0);
  }

  /** They have the matrix's singular vectors, each with the product of the other values. */
  private static NDArray cofactors(StepScope s, NDArray a) {
    Np np = s.np;
    NDArray finite = np.isfinite(a);
    Svd parts = np.linalg().svd(s.as(np.where(finite, a, 0), DType.FLOAT64));
    NDArray others = np.where(np.eye(a.shape().get(-1)), 1, np.expandDims(parts.s(), -2));
    NDArray sign = np.linalg().det(np.matmul(parts.u(), parts.vh()));
    NDArray values = np.multiply(np.prod(others, o -> o.axis(-1)), np.expandDims(sign, -1));
    NDArray cofactors = np.matmul(np.multiply(parts.u(), np.expandDims(values, -2)), parts.vh());
    return np.where(np.all(finite, o -> o.axis(-2, -1).keepdims(true)), cofactors, Double.NaN);
  }
}
