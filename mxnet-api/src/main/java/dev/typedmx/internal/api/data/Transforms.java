package dev.typedmx.internal.api.data;

import static java.util.Objects.requireNonNull;

import dev.typedmx.Item;
import dev.typedmx.NDArray;
import dev.typedmx.Scope;
import dev.typedmx.api.Dataset;
import dev.typedmx.api.MX;
import dev.typedmx.internal.Bridge;
import dev.typedmx.internal.Owner;
import dev.typedmx.internal.api.TracedGraph;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiFunction;

/** Datasets whose items pass through a traced graph. */
public final class Transforms {
  private Transforms() {}

  /** Ends the builder of a transformed dataset. */
  public static <T extends Item, R extends Item> Dataset<R> lazy(
      Scope scope, Dataset<T> base, BiFunction<MX, T, R> transform) {
    return traced(Bridge.get().owner(scope), base, transform);
  }

  /** See {@link Dataset#map}. */
  public static <T extends Item, R extends Item> Dataset<R> map(
      Dataset<T> base, BiFunction<MX, T, R> transform) {
    return traced(CheckedDataset.ownerOf(base), base, transform);
  }

  /** See {@link Dataset#mapFirst}. */
  public static <T extends Item> Dataset<T> mapFirst(
      Dataset<T> base, BiFunction<MX, NDArray, NDArray> transform) {
    requireNonNull(transform, "transform");
    return map(
        base,
        (mx, item) -> {
          List<NDArray> arrays = new ArrayList<>(item.arrays());
          arrays.set(0, transform.apply(mx, arrays.get(0)));
          return Results.like(item, arrays);
        });
  }

  private static <T extends Item, R extends Item> Dataset<R> traced(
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
              mx,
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
