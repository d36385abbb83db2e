package dev.typedmx.api.ops;

import static dev.typedmx.internal.api.Operand.real;

import dev.typedmx.NDArray;
import dev.typedmx.Scope;
import dev.typedmx.internal.api.Operand;
import dev.typedmx.internal.api.random.Distribution;
import dev.typedmx.internal.api.random.RealSampling;
import java.util.function.Consumer;

/** The samplers of {@link NpxRandom} that repeat their parameters over a batch. */
abstract class BatchSamplers {
  final Scope owner;

  BatchSamplers(Scope scope) {
    owner = scope;
  }

  private NDArray draw(
      Distribution distribution, Consumer<BatchSampleOptions> options, Operand... parameters) {
    return RealSampling.draw(owner, distribution, BatchSampleOptions.request(options), parameters);
  }

  /** {@return a batch of normal samples with mean 0 and standard deviation 1} */
  public NDArray normalN() {
    return normalN(o -> {});
  }

  /**
   * {@return a batch of normal samples with mean 0 and standard deviation 1}
   *
   * @param options sets the batch shape, the dtype or where to write
   */
  public NDArray normalN(Consumer<BatchSampleOptions> options) {
    return draw(Distribution.NORMAL, options);
  }

  /**
   * {@return a batch of normal samples for each pair of parameters}
   *
   * @param loc the mean
   * @param scale the standard deviation, not negative
   */
  public NDArray normalN(double loc, double scale) {
    return normalN(loc, scale, o -> {});
  }

  /**
   * {@return a batch of normal samples for each pair of parameters}
   *
   * @param loc the mean
   * @param scale the standard deviation, not negative
   * @param options sets the batch shape, the dtype or where to write
   */
  public NDArray normalN(double loc, double scale, Consumer<BatchSampleOptions> options) {
    return draw(Distribution.NORMAL, options, real(loc), real(scale));
  }

  /**
   * {@return a batch of normal samples for each pair of parameters}
   *
   * @param loc the mean
   * @param scale the standard deviation, not negative
   */
  public NDArray normalN(double loc, NDArray scale) {
    return normalN(loc, scale, o -> {});
  }

  /**
   * {@return a batch of normal samples for each pair of parameters}
   *
   * @param loc the mean
   * @param scale the standard deviation, not negative
   * @param options sets the batch shape, the dtype or where to write
   */
  public NDArray normalN(double loc, NDArray scale, Consumer<BatchSampleOptions> options) {
    return draw(Distribution.NORMAL, options, real(loc), real(scale));
  }

  /**
   * {@return a batch of normal samples for each pair of parameters}
   *
   * @param loc the mean
   * @param scale the standard deviation, not negative
   */
  public NDArray normalN(NDArray loc, double scale) {
    return normalN(loc, scale, o -> {});
  }

  /**
   * {@return a batch of normal samples for each pair of parameters}
   *
   * @param loc the mean
   * @param scale the standard deviation, not negative
   * @param options sets the batch shape, the dtype or where to write
   */
  public NDArray normalN(NDArray loc, double scale, Consumer<BatchSampleOptions> options) {
    return draw(Distribution.NORMAL, options, real(loc), real(scale));
  }

  /**
   * {@return a batch of normal samples for each pair of parameters}
   *
   * @param loc the mean
   * @param scale the standard deviation, not negative
   */
  public NDArray normalN(NDArray loc, NDArray scale) {
    return normalN(loc, scale, o -> {});
  }

  /**
   * {@return a batch of normal samples for each pair of parameters}
   *
   * @param loc the mean
   * @param scale the standard deviation, not negative
   * @param options sets the batch shape, the dtype or where to write
   */
  public NDArray normalN(NDArray loc, NDArray scale, Consumer<BatchSampleOptions> options) {
    return draw(Distribution.NORMAL, options, real(loc), real(scale));
  }

  /** {@return a batch of samples spread evenly from 0 to 1} */
  public NDArray uniformN() {
    return uniformN(o -> {});
  }

  /**
   * {@return a batch of samples spread evenly from 0 to 1}
   *
   * @param options sets the batch shape, the dtype or where to write
   */
  public NDArray uniformN(Consumer<BatchSampleOptions> options) {
    return draw(Distribution.UNIFORM, options);
  }

  /**
   * {@return a batch of samples spread evenly between each pair of bounds}
   *
   * @param low the lower bound
   * @param high the upper bound, which only rounding can reach
   */
  public NDArray uniformN(double low, double high) {
    return uniformN(low, high, o -> {});
  }

  /**
   * {@return a batch of samples spread evenly between each pair of bounds}
   *
   * @param low the lower bound
   * @param high the upper bound, which only rounding can reach
   * @param options sets the batch shape, the dtype or where to write
   */
  public NDArray uniformN(double low, double high, Consumer<BatchSampleOptions> options) {
    return draw(Distribution.UNIFORM, options, real(low), real(high));
  }

  /**
   * {@return a batch of samples spread evenly between each pair of bounds}
   *
   * @param low the lower bound
   * @param high the upper bound, which only rounding can reach
   */
  public NDArray uniformN(double low, NDArray high) {
    return uniformN(low, high, o -> {});
  }

  /**
   * {@return a batch of samples spread evenly between each pair of bounds}
   *
   * @param low the lower bound
   * @param high the upper bound, which only rounding can reach
   * @param options sets the batch shape, the dtype or where to write
   */
  public NDArray uniformN(double low, NDArray high, Consumer<BatchSampleOptions> options) {
    return draw(Distribution.UNIFORM, options, real(low), real(high));
  }

  /**
   * {@return a batch of samples spread evenly between each pair of bounds}
   *
   * @param low the lower bound
   * @param high the upper bound, which only rounding can reach
   */
  public NDArray uniformN(NDArray low, double high) {
    return uniformN(low, high, o -> {});
  }

  /**
   * {@return a batch of samples spread evenly between each pair of bounds}
   *
   * @param low the lower bound
   * @param high the upper bound, which only rounding can reach
   * @param options sets the batch shape, the dtype or where to write
   */
  public NDArray uniformN(NDArray low, double high, Consumer<BatchSampleOptions> options) {
    return draw(Distribution.UNIFORM, options, real(low), real(high));
  }

  /**
   * {@return a batch of samples spread evenly between each pair of bounds}
   *
   * @param low the lower bound
   * @param high the upper bound, which only rounding can reach
   */
  public NDArray uniformN(NDArray low, NDArray high) {
    return uniformN(low, high, o -> {});
  }

  /**
   * {@return a batch of samples spread evenly between each pair of bounds}
   *
   * @param low the lower bound
   * @param high the upper bound, which only rounding can reach
   * @param options sets the batch shape, the dtype or where to write
   */
  public NDArray uniformN(NDArray low, NDArray high, Consumer<BatchSampleOptions> options) {
    return draw(Distribution.UNIFORM, options, real(low), real(high));
  }
}
