package dev.typedmx.api;

import dev.typedmx.internal.api.optimizers.Range;

/** The options of {@link Optimizer#sgd}. */
public final class SgdOptions extends Optimizer.Options<SgdOptions> {
  double momentum;

  SgdOptions() {}

  @Override
  SgdOptions self() {
    return this;
  }

  /**
   * Sets how much of each step is carried into the next.
   *
   * @param value from 0, which is the default, to less than 1
   * @return these options
   */
  public SgdOptions momentum(double value) {
    momentum = Range.FRACTION.check("momentum", value);
    return this;
  }

  /**
   * Adds this multiple of each parameter to its gradient, after clipping.
   *
   * @param value at least 0, which is the default
   * @return these options
   */
  public SgdOptions weightDecay(double value) {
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
  public SgdOptions clipGradient(double value) {
    clipGradient = Range.POSITIVE.check("clipGradient", value);
    return this;
  }
}
