package dev.typedmx.internal.api.random;

import static java.util.Objects.requireNonNullElse;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Scope;
import dev.typedmx.Shape;
import dev.typedmx.api.ops.Eigen;
import dev.typedmx.internal.api.steps.Extents;
import dev.typedmx.internal.api.steps.Operand;
import dev.typedmx.internal.api.steps.Parameters;
import dev.typedmx.internal.api.steps.StepScope;
import dev.typedmx.internal.edge.NDArrays;
import dev.typedmx.spi.Request;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/** Checks and runs the samplers whose parameters are reals. */
public final class RealSampling {
  /** How far a covariance may be from valid, for its scale. It allows for float32's rounding. */
  private static final double COVARIANCE_TOLERANCE = 1e-5;

  private RealSampling() {}

  /** Without parameters, a distribution that has defaults is drawn in its standard form. */
  public static NDArray draw(
      Scope scope,
      @Nullable NDArray out,
      @Nullable Shape size,
      @Nullable DType dtype,
      Distribution distribution,
      Operand... operands) {
    SampleRequest request = new SampleRequest(size, Shape.of(), dtype);
    return StepScope.one(scope, List.of(), out, s -> sample(s, request, distribution, operands));
  }

  public static NDArray drawBatch(
      Scope scope,
      @Nullable NDArray out,
      @Nullable Shape batch,
      @Nullable DType dtype,
      Distribution distribution,
      Operand... operands) {
    SampleRequest request = new SampleRequest(null, requireNonNullElse(batch, Shape.of()), dtype);
    return StepScope.one(scope, List.of(), out, s -> sample(s, request, distribution, operands));
  }

  public static NDArray standard(Scope scope, Distribution distribution, long[] size) {
    return draw(scope, null, Shape.of(size), null, distribution);
  }

  private static NDArray sample(
      StepScope s, SampleRequest request, Distribution distribution, Operand[] operands) {
    DType dtype = request.realDtype();
    DType working =
        dtype == DType.FLOAT64 || distribution.usesGamma() ? DType.FLOAT64 : DType.FLOAT32;
    List<NDArray> parameters = new ArrayList<>();
    for (int i = 0; i < operands.length; i++) {
      parameters.add(distribution.checked(s, i, operands[i].in(s, working)));
    }
    if (request.size() == null
        && request.batch().size() > 0
        && parameters.stream().noneMatch(StepScope::isEmpty)
        && parameters.stream().anyMatch(p -> !NDArrays.hasValues(p) && s.keepsFree(p))) {
      return s.cast(
          Variates.like(s, request.zerosFor(s, parameters), working).draw(distribution, parameters),
          dtype);
    }
    Shape shape = request.shapeFor(parameters);
    return shape.size() == 0
        ? s.zeros(shape, dtype)
        : s.cast(new Variates(s, shape, working).draw(distribution, parameters), dtype);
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
    return request.one();
  }

  public static NDArray multivariateNormal(
      Scope scope,
      @Nullable NDArray out,
      @Nullable Shape size,
      @Nullable DType dtype,
      NDArray mean,
      NDArray cov) {
    SampleRequest request = new SampleRequest(size, Shape.of(), dtype);
    return StepScope.one(scope, List.of(), out, s -> correlated(s, request, mean, cov));
  }

  private static NDArray correlated(StepScope s, SampleRequest request, NDArray mean, NDArray cov) {
    long length = mean.shape().size();
    if (mean.shape().ndim() != 1 || !cov.shape().equals(Shape.of(length, length))) {
      throw new IllegalArgumentException(
          "multivariateNormal needs a mean of shape (N,) and a cov of shape (N, N), but got %s and %s"
              .formatted(mean.shape(), cov.shape()));
    }
    DType dtype = request.realDtype();
    Shape shape = Extents.append(request.shapeFor(List.of()), length);

    if (shape.size() == 0) {
      return s.zeros(shape, dtype);
    }
    NDArray factor = squareRoot(s, s.cast(cov, DType.FLOAT64));
    Shape rows = Shape.of(shape.size() / length, length);
    NDArray standard = new Variates(s, rows, DType.FLOAT64).normal();
    NDArray centred = s.nd.dot(standard, factor, o -> o.transposeB(true));
    NDArray samples = s.np.add(centred, s.cast(mean, DType.FLOAT64));
    return s.cast(s.reshape(samples, shape), dtype);
  }

  /** Uses eigenvectors, since a Cholesky factor would not allow a singular covariance. */
  private static NDArray squareRoot(StepScope s, NDArray cov) {
    double[] entries = cov.toDoubleArray();
    int n = (int) cov.shape().get(0);
    double slack = COVARIANCE_TOLERANCE * DoubleStream.of(entries).map(Math::abs).max().orElse(0);
    for (int i = 0; i < entries.length; i++) {
      if (!Double.isFinite(entries[i])
          || Math.abs(entries[i] - entries[i % n * n + i / n]) > slack) {
        throw new IllegalArgumentException("cov must be finite and symmetric");
      }
    }
    Eigen eigen = s.np.linalg().eigh(cov);
    double least = eigen.eigenvalues().toDoubleArray()[0];
    if (least < -slack * Math.sqrt(n)) {
      throw new IllegalArgumentException(
          "cov must be positive semidefinite, but has the eigenvalue " + least);
    }
    NDArray deviations = s.np.sqrt(s.nd.relu(eigen.eigenvalues()));
    return s.np.multiply(eigen.eigenvectors(), deviations);
  }
}
