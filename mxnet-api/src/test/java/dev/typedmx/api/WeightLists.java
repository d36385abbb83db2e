package dev.typedmx.api;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static dev.typedmx.DType.FLOAT16;
import static dev.typedmx.DType.FLOAT32;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * Makes the arguments of an optimizer that updates a list of weights, for a part of a long list.
 *
 * @param mixed whether the weights are float16
 */
record WeightLists(MX mx, boolean mixed, int from, int to) {
  static void assertUpdatedAsInParts(MX mx, Function<WeightLists, List<NDArray>> step) {
    for (boolean mixed : new boolean[] {false, true}) {
      List<NDArray> parts = new ArrayList<>();
      for (int from = 0; from < 100; from += 20) {
        parts.addAll(step.apply(new WeightLists(mx, mixed, from, from + 20)));
      }
      float[] whole =
          mx.nd().concatenate(step.apply(new WeightLists(mx, mixed, 0, 100))).toFloatArray();

      assertWithMessage("mixed: %s", mixed)
          .that(whole)
          .isEqualTo(mx.nd().concatenate(parts).toFloatArray());
      assertThat(whole[99]).isLessThan(100f);
    }
  }

  List<NDArray> weights() {
    return counting(mixed ? FLOAT16 : FLOAT32);
  }

  List<NDArray> floats() {
    return counting(FLOAT32);
  }

  double[] rates() {
    return IntStream.range(from, to).mapToDouble(i -> (i + 1) / 256.0).toArray();
  }

  long[] steps() {
    return LongStream.range(from + 1L, to + 1L).toArray();
  }

  private List<NDArray> counting(DType dtype) {
    return IntStream.range(from, to).mapToObj(i -> mx.array(new double[] {i + 1}, dtype)).toList();
  }
}
