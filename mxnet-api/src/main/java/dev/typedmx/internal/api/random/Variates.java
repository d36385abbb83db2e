package dev.typedmx.internal.api.random;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.ops.Np;
import dev.typedmx.internal.api.steps.StepScope;
import java.util.List;
import java.util.function.Consumer;

/**
 * Draws standard variates of one shape and dtype, and transforms them into other distributions.
 *
 * <p>The library's samplers could take the parameters themselves, but they cut a number to the
 * dtype of an integer array beside it, hold numbers as floats, and mostly give only float32.
 */
final class Variates {
  private final StepScope s;
  private final Np np;
  private final Shape shape;
  private final DType dtype;

  /** For a shape that has elements, and float32 or float64. */
  Variates(StepScope s, Shape shape, DType dtype) {
    this.s = s;
    this.np = s.np;
    this.shape = shape;
    this.dtype = dtype;
  }

  /** Without parameters, a distribution that has defaults is drawn in its standard form. */
  NDArray draw(Distribution distribution, List<NDArray> p) {
    return switch (distribution) {
      case UNIFORM ->
          p.isEmpty()
              ? uniform()
              : np.add(np.multiply(uniform(), np.subtract(p.get(1), p.get(0))), p.get(0));
      case NORMAL -> placed(normal(), p);
      case LOGNORMAL -> np.exp(placed(normal(), p));
      case LOGISTIC -> placed(s.cast(s.bare.logistic(0, 1, o -> sized(o::size)), dtype), p);
      case GUMBEL -> placed(s.cast(s.bare.gumbel(0, 1, o -> sized(o::size)), dtype), p);
      case LAPLACE -> placed(np.subtract(exponential(), exponential()), p);
      case EXPONENTIAL -> scaled(exponential(), p);
      case RAYLEIGH -> scaled(s.cast(s.bare.rayleigh(1, o -> sized(o::size)), dtype), p);
      case WEIBULL -> np.exp(np.divide(np.log(exponential()), p.get(0)));
      case PARETO -> np.expm1(np.divide(exponential(), p.get(0)));
      case POWER -> np.exp(np.negative(np.divide(exponential(), p.get(0))));
      case GAMMA -> np.multiply(np.exp(logGamma(p.get(0))), p.get(1));
      case CHISQUARE -> np.multiply(np.exp(logGamma(half(p.get(0)))), s.number(2, dtype));
      case BETA -> s.nd.sigmoid(np.subtract(logGamma(p.get(0)), logGamma(p.get(1))));
      case F ->
          np.multiply(
              np.exp(np.subtract(logGamma(half(p.get(0))), logGamma(half(p.get(1))))),
              np.divide(p.get(1), p.get(0)));
    };
  }

  // Only the classic samplers draw float64 with all its bits.
  NDArray uniform() {
    return dtype == DType.FLOAT64
        ? s.nd.random().uniform(o -> o.shape(shape).dtype(dtype))
        : s.bare.uniform(0, 1, o -> sized(o::size));
  }

  NDArray normal() {
    return dtype == DType.FLOAT64
        ? s.nd.random().normal(o -> o.shape(shape).dtype(dtype))
        : s.bare.normal(0, 1, o -> sized(o::size));
  }

  private NDArray exponential() {
    return s.cast(s.bare.exponential(1, o -> sized(o::size)), dtype);
  }

  /**
   * A gamma variate of shape k is one of shape k + 1 times a uniform one to the power 1 / k. Taking
   * logarithms keeps a small k from underflowing to 0, which would make a ratio NaN.
   */
  private NDArray logGamma(NDArray k) {
    NDArray larger =
        s.bare.gamma(np.add(k, s.number(1, dtype)), 1, o -> sized(o.dtype(dtype)::size));
    // The magnitude keeps a k of -0.0 from turning the sign.
    return np.subtract(np.log(larger), np.divide(exponential(), np.abs(k)));
  }

  /** The library fails on a size of (). */
  private void sized(Consumer<Shape> size) {
    if (shape.ndim() > 0) {
      size.accept(shape);
    }
  }

  private NDArray placed(NDArray standard, List<NDArray> p) {
    return p.isEmpty() ? standard : np.add(np.multiply(standard, p.get(1)), p.get(0));
  }

  private NDArray scaled(NDArray standard, List<NDArray> p) {
    return p.isEmpty() ? standard : np.multiply(standard, p.get(0));
  }

  private NDArray half(NDArray a) {
    return np.divide(a, s.number(2, dtype));
  }
}
