package dev.typedmx.internal.api.random;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Scope;
import dev.typedmx.Shape;
import dev.typedmx.internal.api.Operand;
import dev.typedmx.internal.api.OperatorChain;
import dev.typedmx.internal.api.steps.Extents;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;

/** Checks and runs the samplers of integers. */
public final class IntegerSampling {
  private IntegerSampling() {}

  /**
   * {@return integers drawn evenly from a range}
   *
   * @param scope owns the result
   * @param request what the options ask for
   * @param low the least
   * @param high one more than the greatest
   */
  public static NDArray randint(Scope scope, SampleRequest request, Operand low, Operand high) {
    try (OperatorChain chain = new OperatorChain(scope)) {
      List<NDArray> bounds = List.of(low.in(chain, DType.INT64), high.in(chain, DType.INT64));
      Shape shape = request.shapeFor(bounds);
      if (shape.size() == 0) {
        return chain.keep(chain.zeros(shape, request.integerDtype(0, 0)), request.out());
      }
      boolean alike = bounds.stream().allMatch(bound -> bound.shape().size() == 1);
      long[] lows = (alike ? bounds.get(0) : chain.broadcast(bounds.get(0), shape)).toLongArray();
      long[] highs = (alike ? bounds.get(1) : chain.broadcast(bounds.get(1), shape)).toLongArray();
      for (int i = 0; i < lows.length; i++) {
        // The library takes a remainder by the difference, and dies if that is 0.
        if (lows[i] >= highs[i] || highs[i] - lows[i] < 0) {
          throw new IllegalArgumentException(
              "randint needs high above low, by less than 2^63, but low is %s and high is %s"
                  .formatted(lows[i], highs[i]));
        }
      }
      DType dtype =
          request.integerDtype(
              LongStream.of(lows).min().orElseThrow(),
              LongStream.of(highs).max().orElseThrow() - 1);
      NDArray samples =
          alike ? between(chain, lows[0], highs[0], shape) : between(chain, lows, highs, shape);
      return chain.keep(chain.cast(samples, dtype), request.out());
    }
  }

  static NDArray between(OperatorChain chain, long low, long high, Shape shape) {
    return chain.run(
        "_random_randint",
        Map.of(
            "low", Long.toString(low),
            "high", Long.toString(high),
            "shape", shape.toString(),
            "dtype", "int64"));
  }

  // No operator takes arrays of bounds, and the library's remainder rounds through a double.
  private static NDArray between(OperatorChain chain, long[] lows, long[] highs, Shape shape) {
    long[] draws = between(chain, 0, Long.MAX_VALUE, shape).toLongArray();
    Arrays.setAll(draws, i -> lows[i] + Math.floorMod(draws[i], highs[i] - lows[i]));
    return chain.array(draws, shape, DType.INT64);
  }

  /**
   * {@return how often each outcome came up}
   *
   * @param scope owns the result
   * @param n the number of trials
   * @param pvals each outcome's probability
   * @param request what the options ask for
   */
  public static NDArray multinomial(Scope scope, long n, Operand pvals, SampleRequest request) {
    Shape size = request.shapeFor(List.of());
    // The library draws every trial at once, and counts them in an int.
    if (n < 0 || n > Integer.MAX_VALUE / Math.max(1, size.size())) {
      throw new IllegalArgumentException(
          "multinomial needs n >= 0 and under 2^31 trials in all, but n is %s and the size is %s"
              .formatted(n, size));
    }
    DType dtype = request.integerDtype(0, n);
    try (OperatorChain chain = new OperatorChain(scope)) {
      NDArray given = pvals.in(chain, DType.FLOAT64);
      double[] chances = RandomRows.probabilities("pvals", given);
      // The last outcome takes what is left. The library would count it, and trip on rounding.
      chances[chances.length - 1] = 0;
      double sum = Arrays.stream(chances).sum();
      if (sum > 1 + RandomRows.SUM_TOLERANCE) {
        throw new IllegalArgumentException("pvals, less the last, sum to " + sum + ", above 1");
      }
      Arrays.setAll(chances, i -> chances[i] / Math.max(1, sum));
      Shape shape = Extents.append(size, chances.length);
      NDArray counts =
          n == 0 || size.size() == 0
              ? chain.zeros(shape, dtype)
              : chain.run(
                  "_npi_multinomial",
                  Map.of("n", Long.toString(n), "size", size.toString()),
                  chain.array(chances, given.shape(), DType.FLOAT64));
      return chain.keep(chain.cast(counts, dtype), request.out());
    }
  }
}
