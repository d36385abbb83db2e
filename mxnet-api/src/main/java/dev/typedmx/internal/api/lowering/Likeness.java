package dev.typedmx.internal.api.lowering;

import dev.typedmx.NDArray;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** How near an answer in a lower precision is to that in float32. */
public final class Likeness {
  // Far looser than what withPrecision asks of its samples, so that only a faulty kernel fails.
  private static final double LEAST_COSINE = 0.9;
  private static final double MOST_GROWTH = 0.25;

  private Likeness() {}

  /** Whether rounding could explain all the differences. */
  public static boolean isPlausible(List<NDArray> exact, List<NDArray> lowered) {
    return IntStream.range(0, exact.size())
        .mapToDouble(
            i -> cosine(exact.get(i).toDoubleArray(), lowered.get(i).toDoubleArray(), MOST_GROWTH))
        .allMatch(cosine -> cosine >= LEAST_COSINE);
  }

  /** It is -1 for another number of elements, or a norm that differs by some share or more. */
  public static double cosine(double[] expected, double[] found, double share) {
    if (expected.length != found.length) {
      return -1;
    } else if (Arrays.equals(expected, found)) {
      return 1;
    }
    double product = 0;
    double first = 0;
    double second = 0;
    for (int i = 0; i < expected.length; i++) {
      if (Double.isFinite(expected[i]) || Double.compare(expected[i], found[i]) != 0) {
        product += expected[i] * found[i];
        first += expected[i] * expected[i];
        second += found[i] * found[i];
      }
    }
    boolean alike = Math.abs(Math.sqrt(second / first) - 1) < share;
    return alike ? product / Math.sqrt(first * second) : -1;
  }
}
