package dev.typedmx.api.ops;

import static dev.typedmx.internal.api.Operand.real;

import dev.typedmx.NDArray;
import dev.typedmx.Scope;
import dev.typedmx.internal.api.random.Distribution;
import java.util.function.Consumer;

/** The samplers of {@link NpRandom} that are built on the gamma distribution. */
abstract class GammaSamplers extends OneParameterSamplers {
  GammaSamplers(Scope scope) {
    super(scope);
  }

  /**
   * {@return samples of the gamma distribution with scale 1}
   *
   * @param shape the shape k, not negative
   */
  public NDArray gamma(double shape) {
    return gamma(shape, o -> {});
  }

  /**
   * {@return samples of the gamma distribution with scale 1}
   *
   * @param shape the shape k, not negative
   * @param options sets the size, the dtype or where to write
   */
  public NDArray gamma(double shape, Consumer<SampleOptions> options) {
    return gamma(shape, 1, options);
  }

  /**
   * {@return samples of the gamma distribution with scale 1}
   *
   * @param shape the shape k, not negative
   */
  public NDArray gamma(NDArray shape) {
    return gamma(shape, o -> {});
  }

  /**
   * {@return samples of the gamma distribution with scale 1}
   *
   * @param shape the shape k, not negative
   * @param options sets the size, the dtype or where to write
   */
  public NDArray gamma(NDArray shape, Consumer<SampleOptions> options) {
    return gamma(shape, 1, options);
  }

  /**
   * {@return samples of the gamma distribution}
   *
   * @param shape the shape k, not negative
   * @param scale 1 over the rate, not negative
   */
  public NDArray gamma(double shape, double scale) {
    return gamma(shape, scale, o -> {});
  }

  /**
   * {@return samples of the gamma distribution}
   *
   * @param shape the shape k, not negative
   * @param scale 1 over the rate, not negative
   * @param options sets the size, the dtype or where to write
   */
  public NDArray gamma(double shape, double scale, Consumer<SampleOptions> options) {
    return draw(Distribution.GAMMA, options, real(shape), real(scale));
  }

  /**
   * {@return samples of the gamma distribution}
   *
   * @param shape the shape k, not negative
   * @param scale 1 over the rate, not negative
   */
  public NDArray gamma(double shape, NDArray scale) {
    return gamma(shape, scale, o -> {});
  }

  /**
   * {@return samples of the gamma distribution}
   *
   * @param shape the shape k, not negative
   * @param scale 1 over the rate, not negative
   * @param options sets the size, the dtype or where to write
   */
  public NDArray gamma(double shape, NDArray scale, Consumer<SampleOptions> options) {
    return draw(Distribution.GAMMA, options, real(shape), real(scale));
  }

  /**
   * {@return samples of the gamma distribution}
   *
   * @param shape the shape k, not negative
   * @param scale 1 over the rate, not negative
   */
  public NDArray gamma(NDArray shape, double scale) {
    return gamma(shape, scale, o -> {});
  }

  /**
   * {@return samples of the gamma distribution}
   *
   * @param shape the shape k, not negative
   * @param scale 1 over the rate, not negative
   * @param options sets the size, the dtype or where to write
   */
  public NDArray gamma(NDArray shape, double scale, Consumer<SampleOptions> options) {
    return draw(Distribution.GAMMA, options, real(shape), real(scale));
  }

  /**
   * {@return samples of the gamma distribution}
   *
   * @param shape the shape k, not negative
   * @param scale 1 over the rate, not negative
   */
  public NDArray gamma(NDArray shape, NDArray scale) {
    return gamma(shape, scale, o -> {});
  }

  /**
   * {@return samples of the gamma distribution}
   *
   * @param shape the shape k, not negative
   * @param scale 1 over the rate, not negative
   * @param options sets the size, the dtype or where to write
   */
  public NDArray gamma(NDArray shape, NDArray scale, Consumer<SampleOptions> options) {
    return draw(Distribution.GAMMA, options, real(shape), real(scale));
  }

  /**
   * {@return samples of the chi-squared distribution}
   *
   * @param df the degrees of freedom, positive
   */
  public NDArray chisquare(double df) {
    return chisquare(df, o -> {});
  }

  /**
   * {@return samples of the chi-squared distribution}
   *
   * @param df the degrees of freedom, positive
   * @param options sets the size, the dtype or where to write
   */
  public NDArray chisquare(double df, Consumer<SampleOptions> options) {
    return draw(Distribution.CHISQUARE, options, real(df));
  }

  /**
   * {@return samples of the chi-squared distribution}
   *
   * @param df the degrees of freedom, positive
   */
  public NDArray chisquare(NDArray df) {
    return chisquare(df, o -> {});
  }

  /**
   * {@return samples of the chi-squared distribution}
   *
   * @param df the degrees of freedom, positive
   * @param options sets the size, the dtype or where to write
   */
  public NDArray chisquare(NDArray df, Consumer<SampleOptions> options) {
    return draw(Distribution.CHISQUARE, options, real(df));
  }

  /**
   * {@return samples of the beta distribution, from 0 to 1}
   *
   * @param a the weight toward 1, positive
   * @param b the weight toward 0, positive
   */
  public NDArray beta(double a, double b) {
    return beta(a, b, o -> {});
  }

  /**
   * {@return samples of the beta distribution, from 0 to 1}
   *
   * @param a the weight toward 1, positive
   * @param b the weight toward 0, positive
   * @param options sets the size, the dtype or where to write
   */
  public NDArray beta(double a, double b, Consumer<SampleOptions> options) {
    return draw(Distribution.BETA, options, real(a), real(b));
  }

  /**
   * {@return samples of the beta distribution, from 0 to 1}
   *
   * @param a the weight toward 1, positive
   * @param b the weight toward 0, positive
   */
  public NDArray beta(double a, NDArray b) {
    return beta(a, b, o -> {});
  }

  /**
   * {@return samples of the beta distribution, from 0 to 1}
   *
   * @param a the weight toward 1, positive
   * @param b the weight toward 0, positive
   * @param options sets the size, the dtype or where to write
   */
  public NDArray beta(double a, NDArray b, Consumer<SampleOptions> options) {
    return draw(Distribution.BETA, options, real(a), real(b));
  }

  /**
   * {@return samples of the beta distribution, from 0 to 1}
   *
   * @param a the weight toward 1, positive
   * @param b the weight toward 0, positive
   */
  public NDArray beta(NDArray a, double b) {
    return beta(a, b, o -> {});
  }

  /**
   * {@return samples of the beta distribution, from 0 to 1}
   *
   * @param a the weight toward 1, positive
   * @param b the weight toward 0, positive
   * @param options sets the size, the dtype or where to write
   */
  public NDArray beta(NDArray a, double b, Consumer<SampleOptions> options) {
    return draw(Distribution.BETA, options, real(a), real(b));
  }

  /**
   * {@return samples of the beta distribution, from 0 to 1}
   *
   * @param a the weight toward 1, positive
   * @param b the weight toward 0, positive
   */
  public NDArray beta(NDArray a, NDArray b) {
    return beta(a, b, o -> {});
  }

  /**
   * {@return samples of the beta distribution, from 0 to 1}
   *
   * @param a the weight toward 1, positive
   * @param b the weight toward 0, positive
   * @param options sets the size, the dtype or where to write
   */
  public NDArray beta(NDArray a, NDArray b, Consumer<SampleOptions> options) {
    return draw(Distribution.BETA, options, real(a), real(b));
  }

  /**
   * {@return samples of the F distribution, a ratio of variances}
   *
   * @param dfnum the numerator's degrees of freedom, positive
   * @param dfden the denominator's degrees of freedom, positive
   */
  public NDArray f(double dfnum, double dfden) {
    return f(dfnum, dfden, o -> {});
  }

  /**
   * {@return samples of the F distribution, a ratio of variances}
   *
   * @param dfnum the numerator's degrees of freedom, positive
   * @param dfden the denominator's degrees of freedom, positive
   * @param options sets the size, the dtype or where to write
   */
  public NDArray f(double dfnum, double dfden, Consumer<SampleOptions> options) {
    return draw(Distribution.F, options, real(dfnum), real(dfden));
  }

  /**
   * {@return samples of the F distribution, a ratio of variances}
   *
   * @param dfnum the numerator's degrees of freedom, positive
   * @param dfden the denominator's degrees of freedom, positive
   */
  public NDArray f(double dfnum, NDArray dfden) {
    return f(dfnum, dfden, o -> {});
  }

  /**
   * {@return samples of the F distribution, a ratio of variances}
   *
   * @param dfnum the numerator's degrees of freedom, positive
   * @param dfden the denominator's degrees of freedom, positive
   * @param options sets the size, the dtype or where to write
   */
  public NDArray f(double dfnum, NDArray dfden, Consumer<SampleOptions> options) {
    return draw(Distribution.F, options, real(dfnum), real(dfden));
  }

  /**
   * {@return samples of the F distribution, a ratio of variances}
   *
   * @param dfnum the numerator's degrees of freedom, positive
   * @param dfden the denominator's degrees of freedom, positive
   */
  public NDArray f(NDArray dfnum, double dfden) {
    return f(dfnum, dfden, o -> {});
  }

  /**
   * {@return samples of the F distribution, a ratio of variances}
   *
   * @param dfnum the numerator's degrees of freedom, positive
   * @param dfden the denominator's degrees of freedom, positive
   * @param options sets the size, the dtype or where to write
   */
  public NDArray f(NDArray dfnum, double dfden, Consumer<SampleOptions> options) {
    return draw(Distribution.F, options, real(dfnum), real(dfden));
  }

  /**
   * {@return samples of the F distribution, a ratio of variances}
   *
   * @param dfnum the numerator's degrees of freedom, positive
   * @param dfden the denominator's degrees of freedom, positive
   */
  public NDArray f(NDArray dfnum, NDArray dfden) {
    return f(dfnum, dfden, o -> {});
  }

  /**
   * {@return samples of the F distribution, a ratio of variances}
   *
   * @param dfnum the numerator's degrees of freedom, positive
   * @param dfden the denominator's degrees of freedom, positive
   * @param options sets the size, the dtype or where to write
   */
  public NDArray f(NDArray dfnum, NDArray dfden, Consumer<SampleOptions> options) {
    return draw(Distribution.F, options, real(dfnum), real(dfden));
  }
}
