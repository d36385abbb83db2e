package dev.typedmx.internal.api.gradients;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.ops.Np;
import dev.typedmx.api.ops.Svd;
import dev.typedmx.internal.api.steps.StepScope;
import dev.typedmx.spi.Request;
import java.util.Arrays;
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
    return Surrogates.one(
        request,
        (s, det) -> {
          StepScope paused = s.paused();
          return withSlopes(
              s,
              a,
              DoubleStream.of(det.toDoubleArray()).allMatch(d -> d != 0 && Double.isFinite(d))
                  ? paused.np.multiply(transposedInverses(paused, a), byMatrix(paused, det, a))
                  : cofactors(paused, a));
        });
  }

  /**
   * {@return the signs and the logarithms of determinants}
   *
   * @param request the call
   */
  public static List<NDArray> slogdet(Request request) {
    NDArray a = request.inputs().get(0);
    return Surrogates.all(
        request,
        (s, parts) -> {
          NDArray sums = s.np.sum(a, o -> o.axis(-2, -1));
          NDArray flat = s.nd.stopGradient(sums);
          if (DoubleStream.of(parts.get(0).toDoubleArray()).anyMatch(sign -> sign == 0)) {
            String reason = "The logarithm from slogdet has no gradient for a singular matrix.";
            return List.of(flat, Surrogates.refused(s, sums, reason));
          }
          StepScope paused = s.paused();
          Np np = paused.np;
          NDArray finite = byMatrix(paused, np.isfinite(parts.get(1)), a);
          NDArray identity = paused.as(np.eye(a.shape().get(-1)), a.dtype());
          NDArray slopes = transposedInverses(paused, np.where(finite, a, identity));
          return List.of(flat, withSlopes(s, a, np.where(finite, slopes, Double.NaN)));
        });
  }

  /** A number for each matrix, whose gradient is given. */
  private static NDArray withSlopes(StepScope s, NDArray a, NDArray slopes) {
    return s.np.sum(s.np.multiply(a, slopes), o -> o.axis(-2, -1));
  }

  private static NDArray transposedInverses(StepScope s, NDArray a) {
    return s.np.swapaxes(s.nd.linalg().inverse(a), -2, -1);
  }

  /** A number for each matrix, in a shape that broadcasts over its elements. */
  private static NDArray byMatrix(StepScope s, NDArray numbers, NDArray matrices) {
    long[] extents = matrices.shape().toArray();
    Arrays.fill(extents, extents.length - 2, extents.length, 1);
    return s.reshape(numbers, Shape.of(extents));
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
