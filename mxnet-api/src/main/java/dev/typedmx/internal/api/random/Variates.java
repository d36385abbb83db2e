package dev.typedmx.internal.api.random;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.internal.api.OperatorChain;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Draws standard variates of one shape and dtype, and transforms them into other distributions.
 *
 * <p>The library's samplers could take the parameters themselves, but they cut a number to the
 * dtype of an integer array beside it, hold numbers as floats, and mostly give only float32.
 */
final class Variates {
  private static final Map<String, String> CENTRED = Map.of("loc", "0", "scale", "1");
  private static final Map<String, String> UNIT = Map.of("low", "0", "high", "1");
  private static final Map<String, String> UNSCALED = Map.of("scale", "1");

  private final OperatorChain chain;
  private final Shape shape;
  private final DType dtype;

  /** For a shape that has elements, and float32 or float64. */
  Variates(OperatorChain chain, Shape shape, DType dtype) {
    this.chain = chain;
    this.shape = shape;
    this.dtype = dtype;
  }

  /** Without parameters, a distribution that has defaults is drawn in its standard form. */
  NDArray draw(Distribution distribution, List<NDArray> p) {
    return switch (distribution) {
      case UNIFORM ->
          p.isEmpty()
              ? uniform()
              : add(multiply(uniform(), subtract(p.get(1), p.get(0))), p.get(0));
      case NORMAL -> placed(normal(), p);
      case LOGNORMAL -> exp(placed(normal(), p));
      case LOGISTIC -> placed(standard("_npi_logistic", CENTRED), p);
      case GUMBEL -> placed(standard("_npi_gumbel", CENTRED), p);
      case LAPLACE -> placed(subtract(exponential(), exponential()), p);
      case EXPONENTIAL -> scaled(exponential(), p);
      case RAYLEIGH -> scaled(standard("_npi_rayleigh", UNSCALED), p);
      case WEIBULL -> exp(divide(log(exponential()), p.get(0)));
      case PARETO -> chain.run("_npi_expm1", divide(exponential(), p.get(0)));
      case POWER -> exp(chain.run("_npi_negative", divide(exponential(), p.get(0))));
      case GAMMA -> multiply(exp(logGamma(p.get(0))), p.get(1));
      case CHISQUARE -> multiply(exp(logGamma(half(p.get(0)))), chain.number(2, dtype));
      case BETA -> chain.run("sigmoid", subtract(logGamma(p.get(0)), logGamma(p.get(1))));
      case F ->
          multiply(
              exp(subtract(logGamma(half(p.get(0))), logGamma(half(p.get(1))))),
              divide(p.get(1), p.get(0)));
    };
  }

  // Only the classic samplers draw float64 with all its bits.
  NDArray uniform() {
    return dtype == DType.FLOAT64 ? classic("_random_uniform") : standard("_npi_uniform", UNIT);
  }

  NDArray normal() {
    return dtype == DType.FLOAT64 ? classic("_random_normal") : standard("_npi_normal", CENTRED);
  }

  private NDArray exponential() {
    return standard("_npi_exponential", UNSCALED);
  }

  /**
   * A gamma variate of shape k is one of shape k + 1 times a uniform one to the power 1 / k. Taking
   * logarithms keeps a small k from underflowing to 0, which would make a ratio NaN.
   */
  private NDArray logGamma(NDArray k) {
    Map<String, String> params = Map.of("shape", "None", "scale", "1", "dtype", "float64");
    NDArray larger = standard("_npi_gamma", params, add(k, chain.number(1, dtype)));
    // The magnitude keeps a k of -0.0 from turning the sign.
    return subtract(log(larger), divide(exponential(), chain.run("_npi_absolute", k)));
  }

  private NDArray standard(String op, Map<String, String> params, NDArray... inputs) {
    Map<String, String> sized = new HashMap<>(params);
    // The library fails on a size of ().
    if (shape.ndim() > 0) {
      sized.put("size", shape.toString());
    }
    return chain.cast(chain.run(op, sized, inputs), dtype);
  }

  private NDArray classic(String op) {
    return chain.run(op, Map.of("shape", shape.toString(), "dtype", "float64"));
  }

  private NDArray placed(NDArray standard, List<NDArray> p) {
    return p.isEmpty() ? standard : add(multiply(standard, p.get(1)), p.get(0));
  }

  private NDArray scaled(NDArray standard, List<NDArray> p) {
    return p.isEmpty() ? standard : multiply(standard, p.get(0));
  }

  private NDArray half(NDArray a) {
    return divide(a, chain.number(2, dtype));
  }

  private NDArray add(NDArray a, NDArray b) {
    return chain.run("_npi_add", a, b);
  }

  private NDArray subtract(NDArray a, NDArray b) {
    return chain.run("_npi_subtract", a, b);
  }

  private NDArray multiply(NDArray a, NDArray b) {
    return chain.run("_npi_multiply", a, b);
  }

  private NDArray divide(NDArray a, NDArray b) {
    return chain.run("_npi_true_divide", a, b);
  }

  private NDArray exp(NDArray a) {
    return chain.run("_npi_exp", a);
  }

  private NDArray log(NDArray a) {
    return chain.run("_npi_log", a);
  }
}
