package dev.typedmx.api.sizes;

import dev.typedmx.ArrayType;
import dev.typedmx.NDArray;
import java.util.Arrays;
import java.util.Collection;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Says how a result differs from the right one, if it does. */
public final class Differences {
  private Differences() {}

  public static Optional<String> ofType(NDArray expected, NDArray actual) {
    ArrayType type = ArrayType.of(expected.dtype(), expected.shape());
    return type.fits(actual.dtype(), actual.shape())
        ? Optional.empty()
        : Optional.of(
            "it should be " + type + ", but is " + ArrayType.of(actual.dtype(), actual.shape()));
  }

  /** Reals may differ by the rounding of the coarsest dtype, among the result's and the inputs'. */
  public static Optional<String> of(NDArray expected, NDArray actual, Collection<NDArray> inputs) {
    return ofType(expected, actual).or(() -> ofValues(expected, actual, inputs));
  }

  private static Optional<String> ofValues(
      NDArray expected, NDArray actual, Collection<NDArray> inputs) {
    double[] right = expected.toDoubleArray();
    double[] given = actual.toDoubleArray();
    int first;
    if (expected.dtype().isFloatingPoint()) {
      double share =
          Stream.concat(Stream.of(expected), inputs.stream())
              .mapToDouble(Differences::rounding)
              .max()
              .orElseThrow();
      double typical =
          0.05 + Arrays.stream(right).filter(Double::isFinite).map(Math::abs).average().orElse(0);
      first =
          IntStream.range(0, right.length)
              .filter(i -> Double.compare(right[i], given[i]) != 0)
              .filter(
                  i ->
                      !Double.isFinite(right[i])
                          || !(Math.abs(right[i] - given[i])
                              <= share * (Math.abs(right[i]) + typical)))
              .findFirst()
              .orElse(-1);
    } else {
      first =
          Math.floorDiv(
              Arrays.mismatch(expected.toRawBytes(), actual.toRawBytes()),
              expected.dtype().byteSize());
    }
    return first < 0
        ? Optional.empty()
        : Optional.of(
            "element %s of %s should be %s, but is %s"
                .formatted(first, expected.shape(), right[first], given[first]));
  }

  private static double rounding(NDArray array) {
    return switch (array.dtype()) {
      case FLOAT16 -> 4e-3;
      case BFLOAT16 -> 3e-2;
      case FLOAT32 -> 1e-4;
      default -> 1e-6;
    };
  }
}
