package dev.typedmx.api.ops;

import static dev.typedmx.api.ops.Operand.real;

import dev.typedmx.NDArray;
import dev.typedmx.Scope;
import java.util.function.Consumer;

/** The samplers of {@link NpxRandom} that repeat their parameters over a batch. */
abstract class BatchSamplers {
  final Scope owner;

  BatchSamplers(Scope scope) {
    owner = scope;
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
    return RealSampling.draw(owner, Distribution.NORMAL, SampleRequest.batched(options));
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
    return RealSampling.draw(
        owner, Distribution.NORMAL, SampleRequest.batched(options), real(loc), real(scale));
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
    return RealSampling.draw(
        owner, Distribution.NORMAL, SampleRequest.batched(options), real(loc), real(scale));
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
    return RealSampling.draw(
        owner, Distribution.NORMAL, SampleRequest.batched(options), real(loc), real(scale));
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
    return RealSampling.draw(
        owner, Distribution.NORMAL, SampleRequest.batched(options), real(loc), real(scale));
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
    return RealSampling.draw(owner, Distribution.UNIFORM, SampleRequest.batched(options));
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
    return RealSampling.draw(
        owner, Distribution.UNIFORM, SampleRequest.batched(options), real(low), real(high));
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
    return RealSampling.draw(
        owner, Distribution.UNIFORM, SampleRequest.batched(options), real(low), real(high));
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
    return RealSampling.draw(
        owner, Distribution.UNIFORM, SampleRequest.batched(options), real(low), real(high));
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
    return RealSampling.draw(
        owner, Distribution.UNIFORM, SampleRequest.batched(options), real(low), real(high));
  }
}
