package dev.typedmx.api.nn;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.MX;
import dev.typedmx.internal.api.optimizers.Range;
import dev.typedmx.internal.api.steps.StepScope;

/**
 * Gives a parameter its first values. The random ones follow {@link MX#seed}.
 *
 * <pre>{@code
 * Nn nn = mx.nn().withInitializer(Initializer.xavier());
 * Layer head = nn.dense(512, 10, o -> o.weightInitializer(Initializer.normal(0.01)));
 * }</pre>
 */
@FunctionalInterface
public interface Initializer {
  /**
   * {@return the values, in any dtype} They are copied.
   *
   * @param mx a scope that closes afterwards
   * @param shape the parameter's. A weight of a recurrent layer is asked for matrix by matrix.
   */
  NDArray values(MX mx, Shape shape);

  /**
   * {@return one value throughout}
   *
   * @param value the value
   */
  static Initializer constant(double value) {
    return (mx, shape) -> StepScope.one(mx, s -> s.full(shape, value, DType.FLOAT64));
  }

  /**
   * {@return values that are uniform about 0} With 0.07 it is the default for weights, as in Gluon.
   *
   * @param limit the greatest magnitude, more than 0
   */
  static Initializer uniform(double limit) {
    Range.POSITIVE.check("limit", limit);
    return (mx, shape) -> mx.np().random().uniform(-limit, limit, o -> o.size(shape.toArray()));
  }

  /**
   * {@return values that are normal about 0}
   *
   * @param deviation their standard deviation, more than 0
   */
  static Initializer normal(double deviation) {
    Range.POSITIVE.check("deviation", deviation);
    return (mx, shape) -> mx.np().random().normal(0, deviation, o -> o.size(shape.toArray()));
  }

  /**
   * {@return Gluon's {@code Xavier()}, for weights of two or more axes} It is uniform, with a
   * variance of 2 / (fan in + fan out), and so keeps the spread of values alike from layer to
   * layer.
   */
  static Initializer xavier() {
    return (mx, shape) ->
        uniform(Math.sqrt(6 / (fan("xavier", shape, 0) + fan("xavier", shape, 1))))
            .values(mx, shape);
  }

  /**
   * {@return He's initializer, for weights of two or more axes before a ReLU} It is normal, with a
   * variance of 2 / fan in, as Gluon's {@code MSRAPrelu("in", 0)} is.
   */
  static Initializer he() {
    return (mx, shape) -> normal(Math.sqrt(2 / fan("he", shape, 0))).values(mx, shape);
  }

  /** How many weights meet each position of an axis: for axis 0, the fan in. */
  private static double fan(String name, Shape shape, int axis) {
    if (shape.ndim() < 2) {
      throw new IllegalArgumentException(
          name + " needs a weight of two or more axes, but its shape is " + shape);
    }
    return (double) shape.size() / shape.get(axis);
  }
}
