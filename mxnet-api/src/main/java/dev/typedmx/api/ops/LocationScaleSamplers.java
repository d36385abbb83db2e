package dev.typedmx.api.ops;

import static dev.typedmx.internal.api.Operand.real;

import dev.typedmx.NDArray;
import dev.typedmx.Scope;
import dev.typedmx.internal.api.random.Distribution;
import java.util.function.Consumer;

/** The other samplers of {@link NpRandom} that have a location and a scale. */
abstract class LocationScaleSamplers extends NormalSamplers {
  LocationScaleSamplers(Scope scope) {
    super(scope);
  }

  /** {@return logistic samples with mean 0 and scale 1} */
  public NDArray logistic() {
    return logistic(o -> {});
  }

  /**
   * {@return logistic samples with mean 0 and scale 1}
   *
   * @param options sets the size, the dtype or where to write
   */
  public NDArray logistic(Consumer<SampleOptions> options) {
    return draw(Distribution.LOGISTIC, options);
  }

  /**
   * {@return samples of the logistic distribution}
   *
   * @param loc the mean
   * @param scale the width, not negative
   */
  public NDArray logistic(double loc, double scale) {
    return logistic(loc, scale, o -> {});
  }

  /**
   * {@return samples of the logistic distribution}
   *
   * @param loc the mean
   * @param scale the width, not negative
   * @param options sets the size, the dtype or where to write
   */
  public NDArray logistic(double loc, double scale, Consumer<SampleOptions> options) {
    return draw(Distribution.LOGISTIC, options, real(loc), real(scale));
  }

  /**
   * {@return samples of the logistic distribution}
   *
   * @param loc the mean
   * @param scale the width, not negative
   */
  public NDArray logistic(double loc, NDArray scale) {
    return logistic(loc, scale, o -> {});
  }

  /**
   * {@return samples of the logistic distribution}
   *
   * @param loc the mean
   * @param scale the width, not negative
   * @param options sets the size, the dtype or where to write
   */
  public NDArray logistic(double loc, NDArray scale, Consumer<SampleOptions> options) {
    return draw(Distribution.LOGISTIC, options, real(loc), real(scale));
  }

  /**
   * {@return samples of the logistic distribution}
   *
   * @param loc the mean
   * @param scale the width, not negative
   */
  public NDArray logistic(NDArray loc, double scale) {
    return logistic(loc, scale, o -> {});
  }

  /**
   * {@return samples of the logistic distribution}
   *
   * @param loc the mean
   * @param scale the width, not negative
   * @param options sets the size, the dtype or where to write
   */
  public NDArray logistic(NDArray loc, double scale, Consumer<SampleOptions> options) {
    return draw(Distribution.LOGISTIC, options, real(loc), real(scale));
  }

  /**
   * {@return samples of the logistic distribution}
   *
   * @param loc the mean
   * @param scale the width, not negative
   */
  public NDArray logistic(NDArray loc, NDArray scale) {
    return logistic(loc, scale, o -> {});
  }

  /**
   * {@return samples of the logistic distribution}
   *
   * @param loc the mean
   * @param scale the width, not negative
   * @param options sets the size, the dtype or where to write
   */
  public NDArray logistic(NDArray loc, NDArray scale, Consumer<SampleOptions> options) {
    return draw(Distribution.LOGISTIC, options, real(loc), real(scale));
  }

  /** {@return Gumbel samples with mode 0 and scale 1} */
  public NDArray gumbel() {
    return gumbel(o -> {});
  }

  /**
   * {@return Gumbel samples with mode 0 and scale 1}
   *
   * @param options sets the size, the dtype or where to write
   */
  public NDArray gumbel(Consumer<SampleOptions> options) {
    return draw(Distribution.GUMBEL, options);
  }

  /**
   * {@return samples of the Gumbel distribution, which models maxima}
   *
   * @param loc the mode
   * @param scale the width, not negative
   */
  public NDArray gumbel(double loc, double scale) {
    return gumbel(loc, scale, o -> {});
  }

  /**
   * {@return samples of the Gumbel distribution, which models maxima}
   *
   * @param loc the mode
   * @param scale the width, not negative
   * @param options sets the size, the dtype or where to write
   */
  public NDArray gumbel(double loc, double scale, Consumer<SampleOptions> options) {
    return draw(Distribution.GUMBEL, options, real(loc), real(scale));
  }

  /**
   * {@return samples of the Gumbel distribution, which models maxima}
   *
   * @param loc the mode
   * @param scale the width, not negative
   */
  public NDArray gumbel(double loc, NDArray scale) {
    return gumbel(loc, scale, o -> {});
  }

  /**
   * {@return samples of the Gumbel distribution, which models maxima}
   *
   * @param loc the mode
   * @param scale the width, not negative
   * @param options sets the size, the dtype or where to write
   */
  public NDArray gumbel(double loc, NDArray scale, Consumer<SampleOptions> options) {
    return draw(Distribution.GUMBEL, options, real(loc), real(scale));
  }

  /**
   * {@return samples of the Gumbel distribution, which models maxima}
   *
   * @param loc the mode
   * @param scale the width, not negative
   */
  public NDArray gumbel(NDArray loc, double scale) {
    return gumbel(loc, scale, o -> {});
  }

  /**
   * {@return samples of the Gumbel distribution, which models maxima}
   *
   * @param loc the mode
   * @param scale the width, not negative
   * @param options sets the size, the dtype or where to write
   */
  public NDArray gumbel(NDArray loc, double scale, Consumer<SampleOptions> options) {
    return draw(Distribution.GUMBEL, options, real(loc), real(scale));
  }

  /**
   * {@return samples of the Gumbel distribution, which models maxima}
   *
   * @param loc the mode
   * @param scale the width, not negative
   */
  public NDArray gumbel(NDArray loc, NDArray scale) {
    return gumbel(loc, scale, o -> {});
  }

  /**
   * {@return samples of the Gumbel distribution, which models maxima}
   *
   * @param loc the mode
   * @param scale the width, not negative
   * @param options sets the size, the dtype or where to write
   */
  public NDArray gumbel(NDArray loc, NDArray scale, Consumer<SampleOptions> options) {
    return draw(Distribution.GUMBEL, options, real(loc), real(scale));
  }

  /** {@return Laplace samples with mean 0 and scale 1} */
  public NDArray laplace() {
    return laplace(o -> {});
  }

  /**
   * {@return Laplace samples with mean 0 and scale 1}
   *
   * @param options sets the size, the dtype or where to write
   */
  public NDArray laplace(Consumer<SampleOptions> options) {
    return draw(Distribution.LAPLACE, options);
  }

  /**
   * {@return samples of the Laplace, or two-sided exponential, distribution}
   *
   * @param loc the mean
   * @param scale the width, not negative
   */
  public NDArray laplace(double loc, double scale) {
    return laplace(loc, scale, o -> {});
  }

  /**
   * {@return samples of the Laplace, or two-sided exponential, distribution}
   *
   * @param loc the mean
   * @param scale the width, not negative
   * @param options sets the size, the dtype or where to write
   */
  public NDArray laplace(double loc, double scale, Consumer<SampleOptions> options) {
    return draw(Distribution.LAPLACE, options, real(loc), real(scale));
  }

  /**
   * {@return samples of the Laplace, or two-sided exponential, distribution}
   *
   * @param loc the mean
   * @param scale the width, not negative
   */
  public NDArray laplace(double loc, NDArray scale) {
    return laplace(loc, scale, o -> {});
  }

  /**
   * {@return samples of the Laplace, or two-sided exponential, distribution}
   *
   * @param loc the mean
   * @param scale the width, not negative
   * @param options sets the size, the dtype or where to write
   */
  public NDArray laplace(double loc, NDArray scale, Consumer<SampleOptions> options) {
    return draw(Distribution.LAPLACE, options, real(loc), real(scale));
  }

  /**
   * {@return samples of the Laplace, or two-sided exponential, distribution}
   *
   * @param loc the mean
   * @param scale the width, not negative
   */
  public NDArray laplace(NDArray loc, double scale) {
    return laplace(loc, scale, o -> {});
  }

  /**
   * {@return samples of the Laplace, or two-sided exponential, distribution}
   *
   * @param loc the mean
   * @param scale the width, not negative
   * @param options sets the size, the dtype or where to write
   */
  public NDArray laplace(NDArray loc, double scale, Consumer<SampleOptions> options) {
    return draw(Distribution.LAPLACE, options, real(loc), real(scale));
  }

  /**
   * {@return samples of the Laplace, or two-sided exponential, distribution}
   *
   * @param loc the mean
   * @param scale the width, not negative
   */
  public NDArray laplace(NDArray loc, NDArray scale) {
    return laplace(loc, scale, o -> {});
  }

  /**
   * {@return samples of the Laplace, or two-sided exponential, distribution}
   *
   * @param loc the mean
   * @param scale the width, not negative
   * @param options sets the size, the dtype or where to write
   */
  public NDArray laplace(NDArray loc, NDArray scale, Consumer<SampleOptions> options) {
    return draw(Distribution.LAPLACE, options, real(loc), real(scale));
  }
}
