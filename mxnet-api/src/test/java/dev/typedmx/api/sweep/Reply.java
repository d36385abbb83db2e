package dev.typedmx.api.sweep;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What a request gave: its arrays, read into Java, or else its refusal. */
record Reply(List<Values> arrays, @Nullable RuntimeException refusal) {
  private static final long MOST_ELEMENTS_READ = 1 << 20;

  record Values(DType dtype, Shape shape, List<Double> elements) {}

  static Reply of(List<NDArray> results) {
    return new Reply(results.stream().map(Reply::read).toList(), null);
  }

  static Reply of(RuntimeException refusal) {
    return new Reply(List.of(), refusal);
  }

  private static Values read(NDArray array) {
    double[] elements =
        array.shape().size() <= MOST_ELEMENTS_READ ? array.toDoubleArray() : new double[0];
    return new Values(array.dtype(), array.shape(), Arrays.stream(elements).boxed().toList());
  }

  /** The same with an axis of 1 in front, as from a loop of one step. */
  Reply stacked() {
    return new Reply(
        arrays.stream()
            .map(
                a -> {
                  long[] extents = new long[a.shape().ndim() + 1];
                  Arrays.setAll(extents, i -> i == 0 ? 1 : a.shape().get(i - 1));
                  return new Values(a.dtype(), Shape.of(extents), a.elements());
                })
            .toList(),
        refusal);
  }

  /** How another answer differs from this one, if it does. Random values are not compared. */
  Optional<String> difference(Reply other, boolean random) {
    if (arrays.size() != other.arrays.size()) {
      return Optional.of(other.arrays.size() + " outputs, and not " + arrays.size());
    }
    for (int i = 0; i < arrays.size(); i++) {
      Values want = arrays.get(i);
      Values got = other.arrays.get(i);
      if (want.dtype() != got.dtype()
          || !want.shape().equals(got.shape())
          || !(random || agree(want, got))) {
        return Optional.of("output %s is %.200s, and not %.200s".formatted(i, got, want));
      }
    }
    return Optional.empty();
  }

  private static boolean agree(Values want, Values got) {
    double tolerance =
        !want.dtype().isFloatingPoint() ? 0 : want.dtype().byteSize() > 2 ? 1e-4 : 2e-2;
    double scale =
        want.elements().stream().filter(Double::isFinite).mapToDouble(Math::abs).max().orElse(0);
    return IntStream.range(0, want.elements().size())
        .allMatch(
            i ->
                want.elements().get(i).equals(got.elements().get(i))
                    || Math.abs(want.elements().get(i) - got.elements().get(i))
                        <= tolerance * Math.max(scale, 1e-2));
  }
}
