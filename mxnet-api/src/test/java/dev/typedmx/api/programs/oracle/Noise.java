package dev.typedmx.api.programs.oracle;

import dev.typedmx.api.programs.form.Step;
import dev.typedmx.api.programs.form.Tensor;
import java.util.SplittableRandom;

/**
 * Errors like float32's but some dozens of times as large, for the operands and results of each
 * call that rounds. The same seed gives the same errors.
 */
final class Noise {
  private static final double SIZE = 4e-6;
  // Functions such as tanh are computed to an absolute error, however small their value is.
  private static final double LEAST_SCALE = 0.4;

  private final SplittableRandom random;
  private final double size;
  private final double travelled;

  /**
   * Samples come in pairs of opposite errors, so that a threshold is tried from both sides.
   *
   * @param travelled the signed step of a difference quotient, whose slope gets errors too
   */
  Noise(int sample, double travelled) {
    random = new SplittableRandom(sample / 2);
    size = sample % 2 == 0 ? SIZE : -SIZE;
    this.travelled = travelled;
  }

  Tensor onOperand(Step step, Tensor x) {
    Rounding rounding = Rounding.of(step);
    if (!x.isReal() || rounding == Rounding.EXACT || rounding == Rounding.JUMPS) {
      return x;
    }
    double floor = rounding == Rounding.RANKS ? LEAST_SCALE : 0;
    return x.with(i -> x.reals()[i] * (1 + error()) + floor * error());
  }

  Tensor onResult(Step step, Tensor y) {
    if (!y.isReal() || Rounding.of(step) != Rounding.ROUNDS) {
      return y;
    }
    double scale = y.typical() + LEAST_SCALE;
    return y.with(
        i ->
            underflows(y.reals()[i])
                ? 0
                : y.reals()[i] * (1 + error())
                    + scale * error()
                    + (1 + scale) * travelled * error());
  }

  private boolean underflows(double value) {
    return size > 0 && value != 0 && Math.abs(value) < Float.MIN_NORMAL;
  }

  private double error() {
    return size * random.nextDouble(-1, 1);
  }
}
