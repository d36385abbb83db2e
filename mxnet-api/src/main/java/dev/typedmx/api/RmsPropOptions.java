package dev.typedmx.api;

import dev.typedmx.internal.api.optimizers.Range;

/** The options of {@link Optimizer#rmsProp}. */
public final class RmsPropOptions extends Optimizer.Options<RmsPropOptions> {
  double rho = 0.9;
  double epsilon = 1e-8;
  boolean centered;
  double momentum;

  RmsPropOptions() {}

  @Override
  RmsPropOptions self() {
    return this;
  }

  /**
   * Sets how slowly the mean of the gradient's square is forgotten.
   *
   * @param value from 0 to less than 1; by default 0.9
   * @return these options
   */
  public RmsPropOptions rho(double value) {
    rho = Range.FRACTION.check("rho", value);
    return this;
  }

  /**
   * Sets what is added to the divisor, or if it is centered to its square, so that it is never
   * zero.
   *
   * @param value more than 0; by default 1e-8
   * @return these options
   */
  public RmsPropOptions epsilon(double value) {
    epsilon = Range.POSITIVE.check("epsilon", value);
    return this;
  }

  /**
   * Chooses Graves's variant, which divides by the gradient's deviation from its mean, and has
   * momentum.
   *
   * @param momentum how much of each step is carried into the next, from 0 to less than 1; Gluon's
   *     default is 0.9
   * @return these options
   */
  public RmsPropOptions centered(double momentum) {
    this.momentum = Range.FRACTION.check("momentum", momentum);
    centered = true;
    return this;
  }

  /**
   * Adds this multiple of each parameter to its gradient, after clipping.
   *
   * @param value at least 0, which is the default
   * @return these options
   */
  public RmsPropOptions weightDecay(double value) {
    weightDecay = Range.NOT_NEGATIVE.check("weightDecay", value);
    return this;
  }

  /**
   * Limits each element of a gradient to plus or minus this, after any division by the batch size
   * and {@link #clipNorm}. By default there is no limit.
   *
   * @param value more than 0
   * @return these options
   */
  public RmsPropOptions clipGradient(double value) {
    clipGradient = Range.POSITIVE.check("clipGradient", value);
    return this;
  }
}
