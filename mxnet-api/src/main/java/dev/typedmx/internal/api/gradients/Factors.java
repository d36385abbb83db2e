package dev.typedmx.internal.api.gradients;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.api.ops.Np;
import dev.typedmx.internal.api.steps.Parameters;
import dev.typedmx.internal.api.steps.StepScope;
import dev.typedmx.spi.Request;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Factorizations. Where values repeat or vanish, their vectors are an arbitrary choice and have no
 * gradient, so a backward pass refuses those alone.
 */
public final class Factors {
  // LAPACK finds equal values within a few roundings of the largest.
  private static final double ROUNDINGS = 8;

  private Factors() {}

  /**
   * {@return singular vectors, values and vectors}
   *
   * @param request the call
   */
  public static List<NDArray> svd(Request request) {
    return StepScope.all(
        request,
        s -> {
          List<NDArray> parts = request.call(s, request.inputs()).all();
          NDArray values = parts.get(1);
          if (!repeats(values) && !vanishes(values)) {
            return parts;
          }
          String reason =
              "The vectors of svd have no gradient where singular values repeat or are zero.";
          return List.of(
              Surrogates.refused(s, parts.get(0), reason),
              values,
              Surrogates.refused(s, parts.get(2), reason));
        });
  }

  /**
   * {@return an orthogonal factor and a triangular one}
   *
   * @param request the call
   */
  public static List<NDArray> triangular(Request request) {
    return StepScope.all(
        request,
        s -> {
          List<NDArray> parts = request.call(s, request.inputs()).all();
          if (!vanishes(s.paused().np.diagonal(parts.get(1), o -> o.axis1(-2).axis2(-1)))) {
            return parts;
          }
          String reason =
              "The factors from "
                  + request.operator()
                  + " have no gradient for dependent vectors, nor have those that complete a qr or an svd"
                  + " of an oblong matrix. Ask for the reduced form.";
          return parts.stream().map(part -> Surrogates.refused(s, part, reason)).toList();
        });
  }

  /**
   * {@return eigenvectors as rows, and their values}
   *
   * @param request the call
   */
  public static List<NDArray> syevd(Request request) {
    return StepScope.all(
        request,
        s -> {
          List<NDArray> parts = request.call(s, request.inputs()).all();
          return List.of(eigenvectors(s, request, parts.get(0), parts.get(1)), parts.get(1));
        });
  }

  /**
   * {@return the eigenvalues of symmetric matrices, and their vectors as columns}
   *
   * @param request the call
   */
  public static List<NDArray> eigh(Request request) {
    return Surrogates.all(
        request,
        (s, results) -> {
          NDArray values = results.get(0);
          NDArray vectors = results.get(1);
          Np np = s.np;
          NDArray turned = inBasis(s, request, vectors);
          NDArray gaps = np.subtract(np.expandDims(values, -2), np.expandDims(values, -1));
          NDArray mixing = np.where(np.equal(gaps, 0), 0, np.reciprocal(gaps));
          NDArray sloped = np.matmul(vectors, np.multiply(turned, mixing));
          return List.of(diagonal(s, turned), eigenvectors(s, request, sloped, values));
        });
  }

  /**
   * {@return the eigenvalues of symmetric matrices}
   *
   * @param request the call
   */
  public static List<NDArray> eigvalsh(Request request) {
    return Surrogates.one(
        request,
        (s, values) -> {
          NDArray vectors = s.paused().np.linalg().eigh(symmetric(s, request)).eigenvectors();
          return diagonal(s, inBasis(s, request, vectors));
        });
  }

  /** The symmetric matrices that one triangle of an array stands for. */
  static NDArray symmetric(StepScope s, NDArray a, boolean upper) {
    NDArray places =
        s.keepsFree(a) ? s.positions(a, a.shape().ndim() - 1) : s.np.arange(a.shape().get(-1));
    NDArray lower = s.np.greaterEqual(s.np.expandDims(places, 1), places);
    NDArray mirrored = s.np.swapaxes(a, -2, -1);
    return upper ? s.np.where(lower, mirrored, a) : s.np.where(lower, a, mirrored);
  }

  private static NDArray symmetric(StepScope s, Request request) {
    boolean upper = new Parameters(request).text("UPLO", "L").equals("U");
    return symmetric(s, request.inputs().get(0), upper);
  }

  private static NDArray inBasis(StepScope s, Request request, NDArray vectors) {
    return s.np.matmul(s.np.swapaxes(vectors, -2, -1), s.np.matmul(symmetric(s, request), vectors));
  }

  private static NDArray diagonal(StepScope s, NDArray matrices) {
    return s.nd.linalg().extractdiag(matrices);
  }

  private static NDArray eigenvectors(
      StepScope s, Request request, NDArray vectors, NDArray values) {
    String reason =
        "The vectors from " + request.operator() + " have no gradient where eigenvalues repeat.";
    return repeats(values) ? Surrogates.refused(s, vectors, reason) : vectors;
  }

  /** Whether two neighbours in some row are equal but for rounding. */
  private static boolean repeats(NDArray values) {
    return rows(values)
        .anyMatch(
            row -> {
              double noise = noise(row, values.dtype());
              return IntStream.range(1, row.length)
                  .anyMatch(i -> Math.abs(row[i] - row[i - 1]) <= noise);
            });
  }

  private static boolean vanishes(NDArray values) {
    return rows(values)
        .anyMatch(
            row -> {
              double noise = noise(row, values.dtype());
              return DoubleStream.of(row).anyMatch(value -> Math.abs(value) <= noise);
            });
  }

  private static double noise(double[] row, DType dtype) {
    double rounding = dtype == DType.FLOAT64 ? Math.ulp(1.0) : Math.ulp(1f);
    return ROUNDINGS * rounding * DoubleStream.of(row).map(Math::abs).max().orElse(0);
  }

  private static Stream<double[]> rows(NDArray values) {
    double[] all = values.toDoubleArray();
    int width = (int) values.shape().get(-1);
    return IntStream.iterate(0, at -> at < all.length, at -> at + width)
        .mapToObj(at -> Arrays.copyOfRange(all, at, at + width));
  }
}
