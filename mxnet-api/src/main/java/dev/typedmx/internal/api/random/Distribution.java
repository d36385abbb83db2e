package dev.typedmx.internal.api.random;

import dev.typedmx.NDArray;
import dev.typedmx.internal.api.steps.StepScope;
import dev.typedmx.internal.api.steps.ValueChecks;
import dev.typedmx.internal.edge.NDArrays;
import java.util.List;
import java.util.Locale;

/** A continuous distribution, and the values that its parameters may have. */
public enum Distribution {
  /** Even between two bounds. */
  UNIFORM(any("low"), any("high")),
  /** The normal distribution. */
  NORMAL(any("loc"), notNegative("scale")),
  /** The exponential of a normal variate. */
  LOGNORMAL(any("mean"), notNegative("sigma")),
  /** The logistic distribution. */
  LOGISTIC(any("loc"), notNegative("scale")),
  /** Gumbel's distribution of maxima. */
  GUMBEL(any("loc"), notNegative("scale")),
  /** The double exponential distribution. */
  LAPLACE(any("loc"), notNegative("scale")),
  /** The exponential distribution. */
  EXPONENTIAL(notNegative("scale")),
  /** Rayleigh's distribution. */
  RAYLEIGH(notNegative("scale")),
  /** Weibull's distribution. */
  WEIBULL(positive("a")),
  /** The Pareto distribution of the second kind. */
  PARETO(positive("a")),
  /** The power function distribution. */
  POWER(positive("a")),
  /** The gamma distribution. */
  GAMMA(notNegative("shape"), notNegative("scale")),
  /** The chi-square distribution. */
  CHISQUARE(positive("df")),
  /** The beta distribution. */
  BETA(positive("a"), positive("b")),
  /** The F distribution. */
  F(positive("dfnum"), positive("dfden"));

  private enum Domain {
    ANY,
    NOT_NEGATIVE,
    POSITIVE
  }

  private record Parameter(String name, Domain domain) {}

  @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
  private final List<Parameter> parameters;

  Distribution(Parameter... parameters) {
    this.parameters = List.of(parameters);
  }

  private static Parameter any(String name) {
    return new Parameter(name, Domain.ANY);
  }

  private static Parameter notNegative(String name) {
    return new Parameter(name, Domain.NOT_NEGATIVE);
  }

  private static Parameter positive(String name) {
    return new Parameter(name, Domain.POSITIVE);
  }

  /** Whether its samples are made from gamma variates, which need the range of float64. */
  boolean usesGamma() {
    return this == GAMMA || this == CHISQUARE || this == BETA || this == F;
  }

  /** Waits for a parameter and checks it. The library's gamma sampler never ends on a NaN. */
  NDArray checked(StepScope s, int position, NDArray values) {
    Parameter parameter = parameters.get(position);
    if (parameter.domain == Domain.ANY) {
      return values;
    }
    boolean positive = parameter.domain == Domain.POSITIVE;
    String rule =
        "%s needs %s to be finite and %s"
            .formatted(
                name().toLowerCase(Locale.ROOT),
                parameter.name,
                positive ? "positive" : "not negative");
    if (!NDArrays.hasValues(values)) {
      NDArray signed = positive ? s.np.greater(values, 0) : s.np.greaterEqual(values, 0);
      return ValueChecks.provided(
          s, values, s.np.where(signed, s.np.isfinite(values), signed), rule);
    }
    for (double value : values.toDoubleArray()) {
      if (!Double.isFinite(value) || value < 0 || (positive && value == 0)) {
        throw new IllegalArgumentException(rule + ", but it is " + value);
      }
    }
    return values;
  }
}
