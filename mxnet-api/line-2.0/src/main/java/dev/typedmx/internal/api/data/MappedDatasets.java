package dev.typedmx.internal.api.data;

import static java.util.Objects.requireNonNull;

import dev.typedmx.Item;
import dev.typedmx.api.Dataset;
import dev.typedmx.api.MX;
import dev.typedmx.internal.memory.Owner;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiFunction;

/** Applies a function to the items of a dataset, as a graph that is traced once. */
final class MappedDatasets {
  private MappedDatasets() {}

  static <T extends Item, R extends Item> Dataset<R> of(
      Owner owner, Dataset<T> base, BiFunction<MX, T, R> transform) {
    requireNonNull(transform, "transform");
    Dataset.Reader<R> direct = (mx, i) -> transform.apply(mx, base.get(mx, i));
    if (base.size() == 0) {
      return new CheckedDataset<>(owner, 0, direct);
    }
    AtomicReference<R> result = new AtomicReference<>();
    TracedGraph graph;
    try (MX mx = MX.open()) {
      T example = base.get(mx, 0);
      graph =
          TracedGraph.of(
              owner,
              mx::child,
              example.arrays(),
              (m, inputs) -> {
                R made = transform.apply(m, Results.like(example, inputs));
                result.set(requireNonNull(made, "The transform returned null"));
                return made.arrays();
              });
    }
    R form = requireNonNull(result.get());
    return new CheckedDataset<>(
        owner,
        base.size(),
        (mx, i) -> {
          T item = base.get(mx, i);
          return graph.fits(item.arrays())
              ? Results.like(form, graph.run(mx, item.arrays()))
              : transform.apply(mx, item);
        });
  }
}
