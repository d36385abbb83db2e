package dev.typedmx.api.ops;

import static dev.typedmx.internal.api.Operand.real;

import dev.typedmx.NDArray;
import dev.typedmx.Scope;
import dev.typedmx.internal.api.random.Distribution;
import dev.typedmx.internal.api.random.RealSampling;
import java.util.function.Consumer;

/** The samplers of {@link NpRandom} that are built on the normal distribution. */
abstract class NormalSamplers extends UniformSamplers {
  NormalSamplers(Scope scope) {
    super(scope);
  }

  /** {@return normal samples with mean 0 and standard deviation 1} */
  public NDArray normal() {
    return normal(o -> {});
  }

  /**
   * {@return normal samples with mean 0 and standard deviation 1}
   *
   * @param options sets the size, the dtype or where to write
   */
  public NDArray normal(Consumer<SampleOptions> options) {
    return draw(Distribution.NORMAL, options);
  }

  /**
   * {@return samples of the normal, or Gaussian, distribution}
   *
   * @param loc the mean
   * @param scale the standard deviation, not negative
   */
  public NDArray normal(double loc, double scale) {
    return normal(loc, scale, o -> {});
  }

  /**
   * {@return samples of the normal, or Gaussian, distribution}
   *
   * @param loc the mean
   * @param scale the standard deviation, not negative
   * @param options sets the size, the dtype or where to write
   */
  public NDArray normal(double loc, double scale, Consumer<SampleOptions> options) {
    return draw(Distribution.NORMAL, options, real(loc), real(scale));
  }

  /**
   * {@return samples of the normal, or Gaussian, distribution}
   *
   * @param loc the mean
   * @param scale the standard deviation, not negative
   */
  public NDArray normal(double loc, NDArray scale) {
    return normal(loc, scale, o -> {});
  }

  /**
   * {@return samples of the normal, or Gaussian, distribution}
   *
   * @param loc the mean
   * @param scale the standard deviation, not negative
   * @param options sets the size, the dtype or where to write
   */
  public NDArray normal(double loc, NDArray scale, Consumer<SampleOptions> options) {
    return draw(Distribution.NORMAL, options, real(loc), real(scale));
  }

  /**
   * {@return samples of the normal, or Gaussian, distribution}
   *
   * @param loc the mean
   * @param scale the standard deviation, not negative
   */
  public NDArray normal(NDArray loc, double scale) {
    return normal(loc, scale, o -> {});
  }

  /**
   * {@return samples of the normal, or Gaussian, distribution}
   *
   * @param loc the mean
   * @param scale the standard deviation, not negative
   * @param options sets the size, the dtype or where to write
   */
  public NDArray normal(NDArray loc, double scale, Consumer<SampleOptions> options) {
    return draw(Distribution.NORMAL, options, real(loc), real(scale));
  }

  /**
   * {@return samples of the normal, or Gaussian, distribution}
   *
   * @param loc the mean
   * @param scale the standard deviation, not negative
   */
  public NDArray normal(NDArray loc, NDArray scale) {
    return normal(loc, scale, o -> {});
  }

  /**
   * {@return samples of the normal, or Gaussian, distribution}
   *
   * @param loc the mean
   * @param scale the standard deviation, not negative
   * @param options sets the size, the dtype or where to write
   */
  public NDArray normal(NDArray loc, NDArray scale, Consumer<SampleOptions> options) {
    return draw(Distribution.NORMAL, options, real(loc), real(scale));
  }

  /**
   * {@return normal samples with mean 0 and standard deviation 1}
   *
   * @param size the extents of the result
   */
  public NDArray randn(long... size) {
    return normal(o -> o.size(size));
  }

  /**
   * {@return normal samples with mean 0 and standard deviation 1}
   *
   * @param options sets the size, the dtype or where to write
   */
  public NDArray randn(Consumer<SampleOptions> options) {
    return normal(options);
  }

  /** {@return samples whose logarithm is normal, with mean 0 and standard deviation 1} */
  public NDArray lognormal() {
    return lognormal(o -> {});
  }

  /**
   * {@return samples whose logarithm is normal, with mean 0 and standard deviation 1}
   *
   * @param options sets the size, the dtype or where to write
   */
  public NDArray lognormal(Consumer<SampleOptions> options) {
    return draw(Distribution.LOGNORMAL, options);
  }

  /**
   * {@return samples whose logarithm is normal}
   *
   * @param mean the mean of the logarithm
   * @param sigma the standard deviation of the logarithm, not negative
   */
  public NDArray lognormal(double mean, double sigma) {
    return lognormal(mean, sigma, o -> {});
  }

  /**
   * {@return samples whose logarithm is normal}
   *
   * @param mean the mean of the logarithm
   * @param sigma the standard deviation of the logarithm, not negative
   * @param options sets the size, the dtype or where to write
   */
  public NDArray lognormal(double mean, double sigma, Consumer<SampleOptions> options) {
    return draw(Distribution.LOGNORMAL, options, real(mean), real(sigma));
  }

  /**
   * {@return samples whose logarithm is normal}
   *
   * @param mean the mean of the logarithm
   * @param sigma the standard deviation of the logarithm, not negative
   */
  public NDArray lognormal(double mean, NDArray sigma) {
    return lognormal(mean, sigma, o -> {});
  }

  /**
   * {@return samples whose logarithm is normal}
   *
   * @param mean the mean of the logarithm
   * @param sigma the standard deviation of the logarithm, not negative
   * @param options sets the size, the dtype or where to write
   */
  public NDArray lognormal(double mean, NDArray sigma, Consumer<SampleOptions> options) {
    return draw(Distribution.LOGNORMAL, options, real(mean), real(sigma));
  }

  /**
   * {@return samples whose logarithm is normal}
   *
   * @param mean the mean of the logarithm
   * @param sigma the standard deviation of the logarithm, not negative
   */
  public NDArray lognormal(NDArray mean, double sigma) {
    return lognormal(mean, sigma, o -> {});
  }

  /**
   * {@return samples whose logarithm is normal}
   *
   * @param mean the mean of the logarithm
   * @param sigma the standard deviation of the logarithm, not negative
   * @param options sets the size, the dtype or where to write
   */
  public NDArray lognormal(NDArray mean, double sigma, Consumer<SampleOptions> options) {
    return draw(Distribution.LOGNORMAL, options, real(mean), real(sigma));
  }

  /**
   * {@return samples whose logarithm is normal}
   *
   * @param mean the mean of the logarithm
   * @param sigma the standard deviation of the logarithm, not negative
   */
  public NDArray lognormal(NDArray mean, NDArray sigma) {
    return lognormal(mean, sigma, o -> {});
  }

  /**
   * {@return samples whose logarithm is normal}
   *
   * @param mean the mean of the logarithm
   * @param sigma the standard deviation of the logarithm, not negative
   * @param options sets the size, the dtype or where to write
   */
  public NDArray lognormal(NDArray mean, NDArray sigma, Consumer<SampleOptions> options) {
    return draw(Distribution.LOGNORMAL, options, real(mean), real(sigma));
  }

  /**
   * {@return normal vectors whose components are correlated} Their axis follows those of the size.
   *
   * @param mean a vector of length N
   * @param cov the covariance, N by N; it may be singular
   * @throws IllegalArgumentException unless {@code cov} is symmetric and positive semidefinite,
   *     where NumPy only warns
   */
  public NDArray multivariateNormal(NDArray mean, NDArray cov) {
    return multivariateNormal(mean, cov, o -> {});
  }

  /**
   * {@return normal vectors whose components are correlated} Their axis follows those of the size.
   *
   * @param mean a vector of length N
   * @param cov the covariance, N by N; it may be singular
   * @param options sets the size, the dtype or where to write
   * @throws IllegalArgumentException unless {@code cov} is symmetric and positive semidefinite,
   *     where NumPy only warns
   */
  public NDArray multivariateNormal(NDArray mean, NDArray cov, Consumer<SampleOptions> options) {
    return RealSampling.multivariateNormal(owner, mean, cov, SampleOptions.request(options));
  }
}
