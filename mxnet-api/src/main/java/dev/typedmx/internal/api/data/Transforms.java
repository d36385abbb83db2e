package dev.typedmx.internal.api.data;

import static java.util.Objects.requireNonNull;

import dev.typedmx.Item;
import dev.typedmx.NDArray;
import dev.typedmx.Scope;
import dev.typedmx.api.Dataset;
import dev.typedmx.api.MX;
import dev.typedmx.internal.edge.Scopes;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;

/** Datasets whose items pass through a function. */
public final class Transforms {
  private Transforms() {}

  /** Ends the builder of a transformed dataset. */
  public static <T extends Item, R extends Item> Dataset<R> lazy(
      Scope scope, Dataset<T> base, BiFunction<MX, T, R> transform) {
    return MappedDatasets.of(Scopes.owner(scope), base, transform);
  }

  /** See {@link Dataset#map}. */
  public static <T extends Item, R extends Item> Dataset<R> map(
      Dataset<T> base, BiFunction<MX, T, R> transform) {
    return MappedDatasets.of(CheckedDataset.ownerOf(base), base, transform);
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
}
