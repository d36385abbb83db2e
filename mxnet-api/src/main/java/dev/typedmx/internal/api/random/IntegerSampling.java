package dev.typedmx.internal.api.random;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Scope;
import dev.typedmx.Shape;
import dev.typedmx.internal.api.steps.Extents;
import dev.typedmx.internal.api.steps.Operand;
import dev.typedmx.internal.api.steps.StepScope;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Checks and runs the samplers of integers. */
public final class IntegerSampling {
  private IntegerSampling() {}

  public static NDArray randint(
      Scope scope,
      @Nullable NDArray out,
      @Nullable Shape size,
      @Nullable DType dtype,
      Bound low,
      Bound high) {
    SampleRequest request = new SampleRequest(size, Shape.of(), dtype);
    return StepScope.one(scope, List.of(), out, s -> randint(s, request, low.in(s), high.in(s)));
  }

  private static NDArray randint(StepScope s, SampleRequest request, NDArray low, NDArray high) {
    Shape shape = request.shapeFor(List.of(low, high));
    if (shape.size() == 0) {
      return s.zeros(shape, request.integerDtype(0, 0));
    }
    boolean alike = low.shape().size() == 1 && high.shape().size() == 1;
    long[] lows = (alike ? low : s.broadcast(low, shape)).toLongArray();
    long[] highs = (alike ? high : s.broadcast(high, shape)).toLongArray();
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
            LongStream.of(lows).min().orElseThrow(), LongStream.of(highs).max().orElseThrow() - 1);
    return s.cast(
        alike ? between(s, lows[0], highs[0], shape) : between(s, lows, highs, shape), dtype);
  }

  static NDArray between(StepScope s, long low, long high, Shape shape) {
    return s.nd.random().randint(low, high, o -> o.shape(shape));
  }

  // No operator takes arrays of bounds, and the library's remainder rounds through a double.
  private static NDArray between(StepScope s, long[] lows, long[] highs, Shape shape) {
    long[] draws = between(s, 0, Long.MAX_VALUE, shape).toLongArray();
    Arrays.setAll(draws, i -> lows[i] + Math.floorMod(draws[i], highs[i] - lows[i]));
    return s.array(draws, shape, DType.INT64);
  }

  public static NDArray multinomial(
      Scope scope,
      @Nullable NDArray out,
      @Nullable Shape size,
      @Nullable DType dtype,
      long n,
      Operand pvals) {
    SampleRequest request = new SampleRequest(size, Shape.of(), dtype);
    return StepScope.one(scope, List.of(), out, s -> multinomial(s, request, n, pvals));
  }

  private static NDArray multinomial(StepScope s, SampleRequest request, long n, Operand pvals) {
    Shape size = request.shapeFor(List.of());
    // The library draws every trial at once, and counts them in an int.
    if (n < 0 || n > Integer.MAX_VALUE / Math.max(1, size.size())) {
      throw new IllegalArgumentException(
          "multinomial needs n >= 0 and under 2^31 trials in all, but n is %s and the size is %s"
              .formatted(n, size));
    }
    DType dtype = request.integerDtype(0, n);

    NDArray given = pvals.in(s, DType.FLOAT64);
    double[] chances = RandomRows.probabilities("pvals", given);
    // The last outcome takes what is left. The library would count it, and trip on rounding.
    chances[chances.length - 1] = 0;
    double sum = Arrays.stream(chances).sum();
    if (sum > 1 + RandomRows.SUM_TOLERANCE) {
      throw new IllegalArgumentException("pvals, less the last, sum to " + sum + ", above 1");
    }
    Arrays.setAll(chances, i -> chances[i] / Math.max(1, sum));
    Shape shape = Extents.append(size, chances.length);
    if (n == 0 || size.size() == 0) {
      return s.zeros(shape, dtype);
    }
    NDArray table = s.array(chances, given.shape(), DType.FLOAT64);
    return s.cast(s.bare.multinomial((int) n, table, o -> o.size(size)), dtype);
  }
}
