package dev.typedmx.api.ops;

import static dev.typedmx.internal.api.Operand.real;

import dev.typedmx.NDArray;
import dev.typedmx.Scope;
import dev.typedmx.internal.api.random.Distribution;
import java.util.function.Consumer;

/** The samplers of {@link NpRandom} that have a scale alone, or an exponent. */
abstract class OneParameterSamplers extends LocationScaleSamplers {
  OneParameterSamplers(Scope scope) {
    super(scope);
  }

  /** {@return exponential samples with mean 1} */
  public NDArray exponential() {
    return exponential(o -> {});
  }

  /**
   * {@return exponential samples with mean 1}
   *
   * @param options sets the size, the dtype or where to write
   */
  public NDArray exponential(Consumer<SampleOptions> options) {
    return draw(Distribution.EXPONENTIAL, options);
  }

  /**
   * {@return samples of the exponential distribution}
   *
   * @param scale the mean, which is 1 over the rate; not negative
   */
  public NDArray exponential(double scale) {
    return exponential(scale, o -> {});
  }

  /**
   * {@return samples of the exponential distribution}
   *
   * @param scale the mean, which is 1 over the rate; not negative
   * @param options sets the size, the dtype or where to write
   */
  public NDArray exponential(double scale, Consumer<SampleOptions> options) {
    return draw(Distribution.EXPONENTIAL, options, real(scale));
  }

  /**
   * {@return samples of the exponential distribution}
   *
   * @param scale the mean, which is 1 over the rate; not negative
   */
  public NDArray exponential(NDArray scale) {
    return exponential(scale, o -> {});
  }

  /**
   * {@return samples of the exponential distribution}
   *
   * @param scale the mean, which is 1 over the rate; not negative
   * @param options sets the size, the dtype or where to write
   */
  public NDArray exponential(NDArray scale, Consumer<SampleOptions> options) {
    return draw(Distribution.EXPONENTIAL, options, real(scale));
  }

  /** {@return Rayleigh samples with mode 1} */
  public NDArray rayleigh() {
    return rayleigh(o -> {});
  }

  /**
   * {@return Rayleigh samples with mode 1}
   *
   * @param options sets the size, the dtype or where to write
   */
  public NDArray rayleigh(Consumer<SampleOptions> options) {
    return draw(Distribution.RAYLEIGH, options);
  }

  /**
   * {@return samples of the Rayleigh distribution}
   *
   * @param scale the mode, not negative
   */
  public NDArray rayleigh(double scale) {
    return rayleigh(scale, o -> {});
  }

  /**
   * {@return samples of the Rayleigh distribution}
   *
   * @param scale the mode, not negative
   * @param options sets the size, the dtype or where to write
   */
  public NDArray rayleigh(double scale, Consumer<SampleOptions> options) {
    return draw(Distribution.RAYLEIGH, options, real(scale));
  }

  /**
   * {@return samples of the Rayleigh distribution}
   *
   * @param scale the mode, not negative
   */
  public NDArray rayleigh(NDArray scale) {
    return rayleigh(scale, o -> {});
  }

  /**
   * {@return samples of the Rayleigh distribution}
   *
   * @param scale the mode, not negative
   * @param options sets the size, the dtype or where to write
   */
  public NDArray rayleigh(NDArray scale, Consumer<SampleOptions> options) {
    return draw(Distribution.RAYLEIGH, options, real(scale));
  }

  /**
   * {@return samples of the Weibull distribution with scale 1}
   *
   * @param a the shape; positive, though NumPy allows 0
   */
  public NDArray weibull(double a) {
    return weibull(a, o -> {});
  }

  /**
   * {@return samples of the Weibull distribution with scale 1}
   *
   * @param a the shape; positive, though NumPy allows 0
   * @param options sets the size, the dtype or where to write
   */
  public NDArray weibull(double a, Consumer<SampleOptions> options) {
    return draw(Distribution.WEIBULL, options, real(a));
  }

  /**
   * {@return samples of the Weibull distribution with scale 1}
   *
   * @param a the shape; positive, though NumPy allows 0
   */
  public NDArray weibull(NDArray a) {
    return weibull(a, o -> {});
  }

  /**
   * {@return samples of the Weibull distribution with scale 1}
   *
   * @param a the shape; positive, though NumPy allows 0
   * @param options sets the size, the dtype or where to write
   */
  public NDArray weibull(NDArray a, Consumer<SampleOptions> options) {
    return draw(Distribution.WEIBULL, options, real(a));
  }

  /**
   * {@return samples of the Lomax distribution} Add 1 for the classical Pareto, which starts there.
   *
   * @param a the tail index, positive
   */
  public NDArray pareto(double a) {
    return pareto(a, o -> {});
  }

  /**
   * {@return samples of the Lomax distribution} Add 1 for the classical Pareto, which starts there.
   *
   * @param a the tail index, positive
   * @param options sets the size, the dtype or where to write
   */
  public NDArray pareto(double a, Consumer<SampleOptions> options) {
    return draw(Distribution.PARETO, options, real(a));
  }

  /**
   * {@return samples of the Lomax distribution} Add 1 for the classical Pareto, which starts there.
   *
   * @param a the tail index, positive
   */
  public NDArray pareto(NDArray a) {
    return pareto(a, o -> {});
  }

  /**
   * {@return samples of the Lomax distribution} Add 1 for the classical Pareto, which starts there.
   *
   * @param a the tail index, positive
   * @param options sets the size, the dtype or where to write
   */
  public NDArray pareto(NDArray a, Consumer<SampleOptions> options) {
    return draw(Distribution.PARETO, options, real(a));
  }

  /**
   * {@return samples from 0 to 1 with density {@code a * x^(a - 1)}}
   *
   * @param a the exponent, positive
   */
  public NDArray power(double a) {
    return power(a, o -> {});
  }

  /**
   * {@return samples from 0 to 1 with density {@code a * x^(a - 1)}}
   *
   * @param a the exponent, positive
   * @param options sets the size, the dtype or where to write
   */
  public NDArray power(double a, Consumer<SampleOptions> options) {
    return draw(Distribution.POWER, options, real(a));
  }

  /**
   * {@return samples from 0 to 1 with density {@code a * x^(a - 1)}}
   *
   * @param a the exponent, positive
   */
  public NDArray power(NDArray a) {
    return power(a, o -> {});
  }

  /**
   * {@return samples from 0 to 1 with density {@code a * x^(a - 1)}}
   *
   * @param a the exponent, positive
   * @param options sets the size, the dtype or where to write
   */
  public NDArray power(NDArray a, Consumer<SampleOptions> options) {
    return draw(Distribution.POWER, options, real(a));
  }
}
