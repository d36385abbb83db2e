package dev.typedmx.internal.api.statistics;

import dev.typedmx.api.ops.NpHistogramOptions.Bins;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntFunction;
import java.util.stream.DoubleStream;

/** The rules that choose a width for bins. A width of 0 means that a rule has no answer. */
final class BinWidths {
  private final double[] sorted;
  private final double n;
  private final double span;
  private final IntFunction<BinEdges> trial;

  /**
   * Takes the elements within the range, of which there is at least one.
   *
   * @param rounding to the precision in which the elements are subtracted
   * @param trial gives the edges of so many bins
   */
  BinWidths(double[] sorted, DoubleUnaryOperator rounding, IntFunction<BinEdges> trial) {
    this.sorted = sorted;
    this.trial = trial;
    n = sorted.length;
    span = rounding.applyAsDouble(sorted[sorted.length - 1] - sorted[0]);
  }

  double by(Bins rule) {
    if (span == 0) {
      return 0;
    }
    return switch (rule) {
      case SQRT -> span / Math.sqrt(n);
      case STURGES -> span / (log2(n) + 1);
      case RICE -> span / (2 * StrictMath.pow(n, 1.0 / 3));
      case SCOTT -> StrictMath.pow(24 * Math.sqrt(Math.PI) / n, 1.0 / 3) * deviation();
      case FD -> 2 * (quantile(0.75) - quantile(0.25)) * StrictMath.pow(n, -1.0 / 3);
      case AUTO -> by(Bins.FD) == 0 ? by(Bins.STURGES) : Math.min(by(Bins.FD), by(Bins.STURGES));
      case DOANE -> n > 2 ? doane() : 0;
      case STONE -> stone();
    };
  }

  private double doane() {
    double mean = mean();
    double deviation = deviation();
    double skew = DoubleStream.of(sorted).map(x -> Math.pow((x - mean) / deviation, 3)).sum() / n;
    double error = Math.sqrt(6 * (n - 2) / ((n + 1) * (n + 3)));
    return deviation > 0 ? span / (1 + log2(n) + log2(1 + Math.abs(skew) / error)) : 0;
  }

  private double stone() {
    int best = 1;
    double least = Double.POSITIVE_INFINITY;
    for (int bins = 1; bins <= Math.max(100, (int) Math.sqrt(n)); bins++) {
      int[] ranks = trial.apply(bins).ranksIn(sorted);
      double squares = 0;
      for (int i = 0; i < bins; i++) {
        double share = (ranks[i + 1] - ranks[i]) / n;
        squares += share * share;
      }
      double risk = (2 - (n + 1) * squares) / (span / bins);
      if (risk < least) {
        least = risk;
        best = bins;
      }
    }
    return span / best;
  }

  private double mean() {
    return DoubleStream.of(sorted).sum() / n;
  }

  private double deviation() {
    double mean = mean();
    return Math.sqrt(DoubleStream.of(sorted).map(x -> (x - mean) * (x - mean)).sum() / n);
  }

  private double quantile(double fraction) {
    double place = fraction * (n - 1);
    double low = sorted[(int) place];
    double high = sorted[(int) Math.ceil(place)];
    double part = place % 1;
    return part < 0.5 ? low + (high - low) * part : high - (high - low) * (1 - part);
  }

  /** It is exact for powers of two, where one bin more or less depends on it. */
  private static double log2(double x) {
    int exponent = Math.getExponent(x);
    return exponent + StrictMath.log(Math.scalb(x, -exponent)) / StrictMath.log(2);
  }
}
