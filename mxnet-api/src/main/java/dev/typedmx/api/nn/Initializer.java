package dev.typedmx.api.nn;

import static java.util.Objects.requireNonNull;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.MX;
import dev.typedmx.internal.api.nn.FirstValues;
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
    return xavier(Fan.MEAN, 3);
  }

  /**
   * {@return Gluon's {@code Xavier("uniform", fan, magnitude)}} It is uniform, up to the root of
   * the magnitude over the fan.
   *
   * @param fan which weights are counted
   * @param magnitude more than 0
   */
  static Initializer xavier(Fan fan, double magnitude) {
    requireNonNull(fan, "fan");
    Range.POSITIVE.check("magnitude", magnitude);
    return (mx, shape) -> uniform(Math.sqrt(magnitude / fan.of(shape))).values(mx, shape);
  }

  /**
   * {@return Gluon's {@code Xavier("gaussian", fan, magnitude)}} It is normal, with a variance of
   * the magnitude over the fan. With a magnitude of {@code 2 / (1 + slope * slope)} it is {@code
   * MSRAPrelu}.
   *
   * @param fan which weights are counted
   * @param magnitude more than 0
   */
  static Initializer xavierNormal(Fan fan, double magnitude) {
    requireNonNull(fan, "fan");
    Range.POSITIVE.check("magnitude", magnitude);
    return (mx, shape) -> normal(Math.sqrt(magnitude / fan.of(shape))).values(mx, shape);
  }

  /**
   * {@return He's initializer, for weights of two or more axes before a ReLU} It is normal, with a
   * variance of 2 / fan in, as Gluon's {@code MSRAPrelu("in", 0)} is.
   */
  static Initializer he() {
    return xavierNormal(Fan.IN, 2);
  }

  /**
   * {@return a random matrix whose rows are orthogonal, or its columns if they are fewer} All axes
   * after the first count as one.
   *
   * @param scale the length of each; Gluon's default is 1.414
   */
  static Initializer orthogonal(double scale) {
    Range.POSITIVE.check("scale", scale);
    return (mx, shape) -> StepScope.one(mx, s -> FirstValues.orthogonal(s, matrices(shape), scale));
  }

  /**
   * {@return Gluon's {@code Bilinear()}} A 2-D transposed convolution with a group for each channel
   * then starts as bilinear upsampling.
   */
  static Initializer bilinear() {
    return (mx, shape) -> StepScope.one(mx, s -> FirstValues.bilinear(s, shape));
  }

  private static Shape matrices(Shape shape) {
    if (shape.ndim() < 2 || shape.size() == 0) {
      throw new IllegalArgumentException(
          "This initializer needs a weight of two or more axes, none empty, but its shape is "
              + shape);
    }
    return shape;
  }

  /** The count of weights by which an initializer scales its values. */
  enum Fan {
    /** Those that meet one output. */
    IN,
    /** Those that meet one input. */
    OUT,
    /** The mean of the two. */
    MEAN;

    private double of(Shape shape) {
      return switch (this) {
        case IN -> (double) matrices(shape).size() / shape.get(0);
        case OUT -> (double) matrices(shape).size() / shape.get(1);
        case MEAN -> (IN.of(shape) + OUT.of(shape)) / 2;
      };
    }
  }
}
