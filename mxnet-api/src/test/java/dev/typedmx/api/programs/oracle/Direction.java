package dev.typedmx.api.programs.oracle;

import dev.typedmx.api.programs.form.Tensor;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;

/** A way to move all the inputs that learn, at once. */
record Direction(Map<Integer, Tensor> parts) {
  /**
   * Draws one.
   *
   * @param keepsTies whether equal elements move together and zeros stay, which passes along the
   *     kinks that they would otherwise cross
   */
  static Direction drawn(
      long seed, List<Integer> learners, Map<Integer, Tensor> inputs, boolean keepsTies) {
    Map<Integer, Tensor> parts = new LinkedHashMap<>();
    SplittableRandom random = new SplittableRandom(seed);
    for (int id : learners) {
      Tensor x = inputs.get(id);
      parts.put(id, x.with(i -> keepsTies ? byValue(seed, x.reals()[i]) : element(random)));
    }
    return new Direction(parts);
  }

  /** The direction that brings the sum of this and another to nothing. */
  Direction closing(Direction other) {
    Map<Integer, Tensor> rest = new LinkedHashMap<>();
    parts.forEach(
        (id, d) -> rest.put(id, d.with(i -> -d.reals()[i] - other.parts.get(id).reals()[i])));
    return new Direction(rest);
  }

  private static double byValue(long seed, double x) {
    return x == 0 ? 0 : element(new SplittableRandom(seed + Double.doubleToLongBits(x)));
  }

  /** Never near zero, where an element's gradient would go unchecked. */
  private static double element(SplittableRandom random) {
    double drawn = random.nextDouble(-0.5, 0.5);
    return drawn + Math.copySign(0.5, drawn);
  }
}
