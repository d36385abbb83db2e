package dev.typedmx.internal.api.nn;

import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.internal.api.steps.StepScope;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;

/** Gluon 1.9.1 scales and shifts each group of a normalization, where 2.0 does each channel. */
public record GroupScales(int groups, int channels) implements OlderForm {
  @Override
  public void read(StepScope s, String prefix, Map<String, NDArray> arrays) {
    long[] groupOfChannel =
        LongStream.range(0, channels).map(c -> c / (channels / groups)).toArray();
    for (String name : List.of("gamma", "beta")) {
      arrays.computeIfPresent(
          prefix + name,
          (key, a) -> a.shape().equals(Shape.of(groups)) ? s.take(a, groupOfChannel, 0) : a);
    }
  }
}
