package dev.typedmx.api.ops;

import static dev.typedmx.internal.api.Operand.real;

import dev.typedmx.NDArray;
import dev.typedmx.Scope;
import dev.typedmx.internal.api.Operand;
import dev.typedmx.internal.api.random.Distribution;
import dev.typedmx.internal.api.random.RealSampling;
import java.util.function.Consumer;

/** The uniform samplers of {@link NpRandom}, and what its other samplers share. */
abstract class UniformSamplers {
  final Scope owner;

  UniformSamplers(Scope scope) {
    owner = scope;
  }

  final NDArray draw(
      Distribution distribution, Consumer<SampleOptions> options, Operand... parameters) {
    return RealSampling.draw(owner, distribution, SampleOptions.request(options), parameters);
  }

  /** {@return samples spread evenly from 0 to 1} */
  public NDArray uniform() {
    return uniform(o -> {});
  }

  /**
   * {@return samples spread evenly from 0 to 1}
   *
   * @param options sets the size, the dtype or where to write
   */
  public NDArray uniform(Consumer<SampleOptions> options) {
    return draw(Distribution.UNIFORM, options);
  }

  /**
   * {@return samples spread evenly between two bounds}
   *
   * @param low the lower bound
   * @param high the upper bound, which only rounding can reach
   */
  public NDArray uniform(double low, double high) {
    return uniform(low, high, o -> {});
  }

  /**
   * {@return samples spread evenly between two bounds}
   *
   * @param low the lower bound
   * @param high the upper bound, which only rounding can reach
   * @param options sets the size, the dtype or where to write
   */
  public NDArray uniform(double low, double high, Consumer<SampleOptions> options) {
    return draw(Distribution.UNIFORM, options, real(low), real(high));
  }

  /**
   * {@return samples spread evenly between two bounds}
   *
   * @param low the lower bound
   * @param high the upper bound, which only rounding can reach
   */
  public NDArray uniform(double low, NDArray high) {
    return uniform(low, high, o -> {});
  }

  /**
   * {@return samples spread evenly between two bounds}
   *
   * @param low the lower bound
   * @param high the upper bound, which only rounding can reach
   * @param options sets the size, the dtype or where to write
   */
  public NDArray uniform(double low, NDArray high, Consumer<SampleOptions> options) {
    return draw(Distribution.UNIFORM, options, real(low), real(high));
  }

  /**
   * {@return samples spread evenly between two bounds}
   *
   * @param low the lower bound
   * @param high the upper bound, which only rounding can reach
   */
  public NDArray uniform(NDArray low, double high) {
    return uniform(low, high, o -> {});
  }

  /**
   * {@return samples spread evenly between two bounds}
   *
   * @param low the lower bound
   * @param high the upper bound, which only rounding can reach
   * @param options sets the size, the dtype or where to write
   */
  public NDArray uniform(NDArray low, double high, Consumer<SampleOptions> options) {
    return draw(Distribution.UNIFORM, options, real(low), real(high));
  }

  /**
   * {@return samples spread evenly between two bounds}
   *
   * @param low the lower bound
   * @param high the upper bound, which only rounding can reach
   */
  public NDArray uniform(NDArray low, NDArray high) {
    return uniform(low, high, o -> {});
  }

  /**
   * {@return samples spread evenly between two bounds}
   *
   * @param low the lower bound
   * @param high the upper bound, which only rounding can reach
   * @param options sets the size, the dtype or where to write
   */
  public NDArray uniform(NDArray low, NDArray high, Consumer<SampleOptions> options) {
    return draw(Distribution.UNIFORM, options, real(low), real(high));
  }

  /**
   * {@return samples spread evenly from 0 to 1}
   *
   * @param size the extents of the result
   */
  public NDArray rand(long... size) {
    return uniform(o -> o.size(size));
  }

  /**
   * {@return samples spread evenly from 0 to 1}
   *
   * @param options sets the size, the dtype or where to write
   */
  public NDArray rand(Consumer<SampleOptions> options) {
    return uniform(options);
  }
}
