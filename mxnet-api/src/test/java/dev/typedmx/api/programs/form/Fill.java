package dev.typedmx.api.programs.form;

import static java.util.stream.Collectors.joining;

import dev.typedmx.DType;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * A recipe for an array's values, short enough to print.
 *
 * @param low the least of the seeded integers that are drawn
 * @param high the greatest of them
 * @param divisor divides them, for a real array
 * @param holes whether NaN takes the place of some
 * @param listed the values themselves, if they are not drawn
 */
public record Fill(int seed, long low, long high, int divisor, boolean holes, List<String> listed) {

  public static Fill drawn(int seed, long low, long high, int divisor) {
    return new Fill(seed, low, high, divisor, false, List.of());
  }

  public static Fill of(Tensor values) {
    return new Fill(
        0, 0, 0, 1, false, IntStream.range(0, values.size()).mapToObj(values::text).toList());
  }

  public Fill withHoles() {
    return new Fill(seed, low, high, divisor, true, listed);
  }

  public Tensor make(DType dtype, int[] shape) {
    if (!listed.isEmpty()) {
      return dtype.isFloatingPoint()
          ? Tensor.of(dtype, shape, listed.stream().mapToDouble(Double::parseDouble).toArray())
          : Tensor.of(dtype, shape, listed.stream().mapToLong(Long::parseLong).toArray());
    }
    long[] drawn = new SplittableRandom(seed).longs(Tensor.sizeOf(shape), low, high + 1).toArray();
    if (!dtype.isFloatingPoint()) {
      return Tensor.of(dtype, shape, drawn);
    }
    double[] reals = new double[drawn.length];
    Arrays.setAll(
        reals, i -> holes && drawn[i] % 7 == 1 ? Double.NaN : (double) drawn[i] / divisor);
    return Tensor.of(dtype, shape, reals);
  }

  /** An expression for the same values, given one for their number. */
  public String java(boolean real, String size) {
    if (!listed.isEmpty()) {
      return listed.stream()
          .map(text -> real ? Argument.realLiteral(text) : Argument.wholeLiteral(text))
          .collect(joining(", ", real ? "new double[] {" : "new long[] {", "}"));
    }
    String drawn =
        "new SplittableRandom(%s).longs(%s, %s, %s)"
            .formatted(
                seed,
                size,
                Argument.wholeLiteral("" + low),
                Argument.wholeLiteral("" + (high + 1)));
    String scaled = (holes ? "i % 7 == 1 ? Double.NaN : " : "") + "i / " + divisor + ".0";
    return drawn + (real ? ".mapToDouble(i -> " + scaled + ")" : "") + ".toArray()";
  }
}
