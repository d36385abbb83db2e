package dev.typedmx.internal.api.random;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Scope;
import dev.typedmx.Shape;
import dev.typedmx.internal.api.Operand;
import dev.typedmx.internal.api.OperatorChain;
import dev.typedmx.internal.api.numpy.Operands;
import dev.typedmx.internal.api.steps.Extents;
import dev.typedmx.internal.api.steps.Parameters;
import dev.typedmx.spi.Request;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;

/** Checks and runs the samplers whose parameters are reals. */
public final class RealSampling {
  /** How far a covariance may be from valid, for its scale. It allows for float32's rounding. */
  private static final double COVARIANCE_TOLERANCE = 1e-5;

  private RealSampling() {}

  /**
   * {@return samples of a distribution}
   *
   * @param scope owns the result
   * @param distribution the distribution
   * @param request what the options ask for
   * @param operands its parameters, or none for its standard form
   */
  public static NDArray draw(
      Scope scope, Distribution distribution, SampleRequest request, Operand... operands) {
    DType dtype = request.realDtype();
    DType working =
        dtype == DType.FLOAT64 || distribution.usesGamma() ? DType.FLOAT64 : DType.FLOAT32;
    try (OperatorChain chain = new OperatorChain(scope)) {
      List<NDArray> parameters = new ArrayList<>();
      for (int i = 0; i < operands.length; i++) {
        parameters.add(operands[i].in(chain, working));
        distribution.check(i, parameters.get(i));
      }
      Shape shape = request.shapeFor(parameters);
      NDArray samples =
          shape.size() == 0
              ? chain.zeros(shape, dtype)
              : new Variates(chain, shape, working).draw(distribution, parameters);
      return chain.keep(chain.cast(samples, dtype), request.out());
    }
  }

  /**
   * {@return Bernoulli samples} The operator is right, but would read past a parameter that does
   * not fit the size.
   *
   * @param request the call
   */
  public static NDArray bernoulli(Request request) {
    Parameters parameters = new Parameters(request);
    if (parameters.has("size")) {
      SampleRequest.checkFit(
          request.inputs().get(0).shape(), Shape.of(parameters.integers("size")));
    }
    return Operands.direct(request);
  }

  /**
   * {@return samples of a multivariate normal distribution}
   *
   * @param scope owns the result
   * @param mean its mean
   * @param cov its covariance
   * @param request what the options ask for
   */
  public static NDArray multivariateNormal(
      Scope scope, NDArray mean, NDArray cov, SampleRequest request) {
    long length = mean.shape().size();
    if (mean.shape().ndim() != 1 || !cov.shape().equals(Shape.of(length, length))) {
      throw new IllegalArgumentException(
          "multivariateNormal needs a mean of shape (N,) and a cov of shape (N, N), but got %s and %s"
              .formatted(mean.shape(), cov.shape()));
    }
    DType dtype = request.realDtype();
    Shape shape = Extents.append(request.shapeFor(List.of()), length);
    try (OperatorChain chain = new OperatorChain(scope)) {
      if (shape.size() == 0) {
        return chain.keep(chain.zeros(shape, dtype), request.out());
      }
      NDArray factor = squareRoot(chain, chain.cast(cov, DType.FLOAT64));
      Shape rows = Shape.of(shape.size() / length, length);
      NDArray standard = new Variates(chain, rows, DType.FLOAT64).normal();
      NDArray centred = chain.run("dot", Map.of("transpose_b", "true"), standard, factor);
      NDArray samples = chain.run("_npi_add", centred, chain.cast(mean, DType.FLOAT64));
      return chain.keep(chain.cast(chain.reshape(samples, shape), dtype), request.out());
    }
  }

  /** Uses eigenvectors, since a Cholesky factor would not allow a singular covariance. */
  private static NDArray squareRoot(OperatorChain chain, NDArray cov) {
    double[] entries = cov.toDoubleArray();
    int n = (int) cov.shape().get(0);
    double slack = COVARIANCE_TOLERANCE * DoubleStream.of(entries).map(Math::abs).max().orElse(0);
    for (int i = 0; i < entries.length; i++) {
      if (!Double.isFinite(entries[i])
          || Math.abs(entries[i] - entries[i % n * n + i / n]) > slack) {
        throw new IllegalArgumentException("cov must be finite and symmetric");
      }
    }
    List<NDArray> eigen = chain.all("_npi_eigh", Map.of(), cov);
    double least = eigen.get(0).toDoubleArray()[0];
    if (least < -slack * Math.sqrt(n)) {
      throw new IllegalArgumentException(
          "cov must be positive semidefinite, but has the eigenvalue " + least);
    }
    NDArray deviations = chain.run("_npi_sqrt", chain.run("relu", eigen.get(0)));
    return chain.run("_npi_multiply", eigen.get(1), deviations);
  }
}
