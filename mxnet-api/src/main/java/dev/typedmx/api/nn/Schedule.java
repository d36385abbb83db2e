package dev.typedmx.api.nn;

/**
 * How the learning rate changes as training goes on: a factor of the optimizer's rate for each
 * step.
 *
 * <pre>{@code
 * Optimizer sgd =
 *     Optimizer.sgd(mx, parameters, 0.1, o -> o.schedule(Schedule.cosine(900).withWarmUp(100)));
 * }</pre>
 *
 * <p>Steps are numbered from 1, as Gluon's are. The optimizer counts them and saves the count, so a
 * schedule has no state, and your own is a lambda: {@code step -> 1 / Math.sqrt(1 + step)}.
 */
@FunctionalInterface
public interface Schedule {
  /**
   * {@return what the learning rate is multiplied by: finite and at least 0}
   *
   * @param step 1 for the first step; 0 asks for the rate before it
   */
  double factor(long step);

  /** {@return a rate that never changes} */
  static Schedule constant() {
    return step -> 1;
  }

  /**
   * {@return a rate that is cut at equal intervals, as by Gluon's {@code FactorScheduler}}
   *
   * @param every how many steps are taken at each rate; at least 1
   * @param factor what each cut multiplies the rate by, from 0 to 1
   */
  static Schedule step(long every, double factor) {
    checkCount("every", every, 1);
    checkShare("factor", factor);
    return step -> Math.pow(factor, (double) Math.floorDiv(Math.max(step - 1, 0), every));
  }

  /**
   * {@return a rate that falls to 0 along half a cosine, and stays there}
   *
   * @param steps the step at which it reaches 0; at least 1
   */
  static Schedule cosine(long steps) {
    return cosine(steps, 0);
  }

  /**
   * {@return a rate that falls along half a cosine, as by Gluon's {@code CosineScheduler}}
   *
   * @param steps the step at which it stops falling; at least 1
   * @param last the factor from then on, from 0 to 1
   */
  static Schedule cosine(long steps, double last) {
    checkCount("steps", steps, 1);
    checkShare("last", last);
    return step -> last + (1 - last) * (1 + Math.cos(Math.PI * Math.min(step, steps) / steps)) / 2;
  }

  /**
   * {@return a rate that rises evenly from 0, and then stays}
   *
   * @param steps the step at which it is full; at least 0
   */
  static Schedule warmUp(long steps) {
    return constant().withWarmUp(steps);
  }

  /**
   * {@return a rate that rises evenly from 0, and then follows this schedule from its start} So
   * {@code cosine(900).withWarmUp(100)} ends at step 1000.
   *
   * @param steps how many steps come before this schedule's; at least 0
   */
  default Schedule withWarmUp(long steps) {
    checkCount("steps", steps, 0);
    return step -> step < steps ? factor(0) * step / steps : factor(step - steps);
  }

  private static void checkCount(String name, long value, long least) {
    if (value < least) {
      throw new IllegalArgumentException(
          "%s must be at least %s, but is %s".formatted(name, least, value));
    }
  }

  private static void checkShare(String name, double value) {
    if (!(value >= 0 && value <= 1)) {
      throw new IllegalArgumentException(name + " must be from 0 to 1, but is " + value);
    }
  }
}
