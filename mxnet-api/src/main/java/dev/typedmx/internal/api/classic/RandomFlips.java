package dev.typedmx.internal.api.classic;

import dev.typedmx.NDArray;
import dev.typedmx.internal.api.steps.Parameters;
import dev.typedmx.spi.Call;
import dev.typedmx.spi.Request;

/** Flips with the probability that is asked for. The kernel flips if a normal draw is at most p. */
public final class RandomFlips {
  // Beyond any normal draw in float32.
  private static final double FAR = 10;

  private RandomFlips() {}

  /**
   * {@return the image, flipped or not}
   *
   * @param request the call
   */
  public static NDArray flip(Request request) {
    double p = new Parameters(request).real("p", 0.5);
    if (!(p >= 0 && p <= 1)) {
      throw new IllegalArgumentException("p must be from 0 to 1, but is " + p);
    }
    Call call = Requests.resume(request);
    call.putFloat("p", normalQuantile(p));
    return call.one();
  }

  private static double normalQuantile(double p) {
    if (p == 0 || p == 1) {
      return p == 0 ? -FAR : FAR;
    }
    double x = 0;
    for (double step = FAR / 2; step > 1e-6 && normalBelow(x) != p; step /= 2) {
      x += normalBelow(x) < p ? step : -step;
    }
    return x;
  }

  /** By the series x + x^3 / 3 + x^5 / 15 + ..., times the density. */
  private static double normalBelow(double x) {
    double sum = 0;
    double term = x;
    for (int n = 3; sum + term != sum; n += 2) {
      sum += term;
      term *= x * x / n;
    }
    return 0.5 + sum * Math.exp(-x * x / 2) / Math.sqrt(2 * Math.PI);
  }
}
