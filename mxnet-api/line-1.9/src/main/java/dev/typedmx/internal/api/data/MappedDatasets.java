package dev.typedmx.internal.api.data;

import static java.util.Objects.requireNonNull;

import dev.typedmx.Item;
import dev.typedmx.api.Dataset;
import dev.typedmx.api.MX;
import dev.typedmx.internal.memory.Owner;
import java.util.function.BiFunction;

/** Applies a function to the items of a dataset by running it for each, since 1.9 cannot trace. */
final class MappedDatasets {
  private MappedDatasets() {}

  static <T extends Item, R extends Item> Dataset<R> of(
      Owner owner, Dataset<T> base, BiFunction<MX, T, R> transform) {
    requireNonNull(transform, "transform");
    return new CheckedDataset<>(
        owner, base.size(), (mx, i) -> transform.apply(mx, base.get(mx, i)));
  }
}
