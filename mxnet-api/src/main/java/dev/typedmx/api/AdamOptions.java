package dev.typedmx.api;

import dev.typedmx.internal.api.optimizers.Range;

/** The options of {@link Optimizer#adam} and {@link Optimizer#adamW}. */
public final class AdamOptions extends Optimizer.Options<AdamOptions> {
  double beta1 = 0.9;
  double beta2 = 0.999;
  double epsilon;

  AdamOptions(double epsilon) {
    this.epsilon = epsilon;
  }

  @Override
  AdamOptions self() {
    return this;
  }

  /**
   * Sets how slowly the gradient's mean is forgotten.
   *
   * @param value from 0 to less than 1; by default 0.9
   * @return these options
   */
  public AdamOptions beta1(double value) {
    beta1 = Range.FRACTION.check("beta1", value);
    return this;
  }

  /**
   * Sets how slowly the mean of the gradient's square is forgotten.
   *
   * @param value from 0 to less than 1; by default 0.999
   * @return these options
   */
  public AdamOptions beta2(double value) {
    beta2 = Range.FRACTION.check("beta2", value);
    return this;
  }

  /**
   * Sets what is added to the divisor, so that it is never zero.
   *
   * @param value more than 0; by default 1e-8, and 1e-6 for AdamW
   * @return these options
   */
  public AdamOptions epsilon(double value) {
    epsilon = Range.POSITIVE.check("epsilon", value);
    return this;
  }

  /**
   * Adds this multiple of each parameter to its gradient, after clipping. AdamW instead takes it
   * from the parameter, times the bias-corrected learning rate.
   *
   * @param value at least 0, which is the default
   * @return these options
   */
  public AdamOptions weightDecay(double value) {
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
  public AdamOptions clipGradient(double value) {
    clipGradient = Range.POSITIVE.check("clipGradient", value);
    return this;
  }
}
