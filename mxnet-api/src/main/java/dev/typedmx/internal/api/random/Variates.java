package dev.typedmx.internal.api.random;

import static java.util.Objects.requireNonNull;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.ops.Np;
import dev.typedmx.internal.api.steps.StepScope;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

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
  // If there is one, draws take its shape in each run of a trace.
  private @Nullable NDArray like;

  /** For a shape that has elements, and float32 or float64. */
  Variates(StepScope s, Shape shape, DType dtype) {
    this.s = s;
    this.np = s.np;
    this.shape = shape;
    this.dtype = dtype;
  }

  /** Draws in the shape of some float32 zeros. */
  static Variates like(StepScope s, NDArray zeros, DType dtype) {
    Variates variates = new Variates(s, Shape.of(), dtype);
    variates.like = zeros;
    return variates;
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
      case LOGISTIC ->
          placed(
              standard(
                  () -> s.bare.logistic(0, 1, o -> sized(o::size)),
                  zeros -> s.bare.logistic(zeros, 1)),
              p);
      case GUMBEL ->
          placed(
              standard(
                  () -> s.bare.gumbel(0, 1, o -> sized(o::size)), zeros -> s.bare.gumbel(zeros, 1)),
              p);
      case LAPLACE -> placed(np.subtract(exponential(), exponential()), p);
      case EXPONENTIAL -> scaled(exponential(), p);
      case RAYLEIGH ->
          scaled(
              standard(
                  () -> s.bare.rayleigh(1, o -> sized(o::size)),
                  zeros -> s.bare.rayleigh(np.onesLike(zeros))),
              p);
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
        ? standard(
            () -> s.nd.random().uniform(o -> o.shape(shape).dtype(dtype)),
            zeros -> s.nd.random().uniformLike(s.as(zeros, dtype)))
        : standard(
            () -> s.bare.uniform(0, 1, o -> sized(o::size)), zeros -> s.bare.uniform(zeros, 1));
  }

  NDArray normal() {
    return dtype == DType.FLOAT64
        ? standard(
            () -> s.nd.random().normal(o -> o.shape(shape).dtype(dtype)),
            zeros -> s.nd.random().normalLike(s.as(zeros, dtype)))
        : standard(
            () -> s.bare.normal(0, 1, o -> sized(o::size)), zeros -> s.bare.normal(zeros, 1));
  }

  private NDArray exponential() {
    return standard(
        () -> s.bare.exponential(1, o -> sized(o::size)),
        zeros -> s.bare.exponential(np.onesLike(zeros)));
  }

  /**
   * A gamma variate of shape k is one of shape k + 1 times a uniform one to the power 1 / k. Taking
   * logarithms keeps a small k from underflowing to 0, which would make a ratio NaN.
   */
  private NDArray logGamma(NDArray k) {
    NDArray next = np.add(k, s.number(1, dtype));
    NDArray larger =
        standard(
            () -> s.bare.gamma(next, 1, o -> sized(o.dtype(dtype)::size)),
            zeros -> s.bare.gamma(np.ravel(np.add(next, shaped(zeros))), 1, o -> o.dtype(dtype)));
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

  /** Draws by shape, or else for a vector of zeros, since the kernels take few axes. */
  private NDArray standard(Supplier<NDArray> sized, UnaryOperator<NDArray> forZeros) {
    return s.cast(like == null ? sized.get() : shaped(forZeros.apply(np.ravel(like))), dtype);
  }

  private NDArray shaped(NDArray vector) {
    return s.nd.reshapeLike(vector, requireNonNull(like));
  }

  private NDArray half(NDArray a) {
    return np.divide(a, s.number(2, dtype));
  }
}
