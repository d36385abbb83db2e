package dev.typedmx.internal.api.data;

import static dev.typedmx.internal.api.data.CheckedDataset.ownerOf;
import static dev.typedmx.internal.api.data.CheckedDataset.position;

import dev.typedmx.Item;
import dev.typedmx.Items;
import dev.typedmx.NDArray;
import dev.typedmx.Scope;
import dev.typedmx.api.Dataset;
import dev.typedmx.internal.Owner;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/**
 * Datasets that select from others or join them. The library's own take only its datasets, and so
 * neither Java data nor a record file that is safe to read beside another.
 */
public final class DerivedDatasets {
  private DerivedDatasets() {}

  /** Ends the builder of a group. */
  public static Dataset<Items> group(Scope scope, List<? extends Dataset<?>> datasets) {
    Dataset<Items> zipped = zip(datasets, Items::new);
    return new CheckedDataset<>(scope, zipped.size(), zipped::get);
  }

  /** Ends the builder of a selection. */
  public static <T extends Item> Dataset<T> indexed(Scope scope, Dataset<T> base, long[] indices) {
    return new CheckedDataset<>(scope, indices.length, subset(base, indices)::get);
  }

  /** The items side by side, with all their arrays in one list that {@code form} receives. */
  public static <T extends Item> Dataset<T> zip(
      List<? extends Dataset<?>> datasets, Function<List<NDArray>, T> form) {
    List<Dataset<?>> parts = List.copyOf(datasets);
    List<Long> sizes = parts.stream().map(Dataset::size).toList();
    if (sizes.stream().distinct().count() != 1) {
      throw new IllegalArgumentException(
          "A group needs one or more datasets of one size, but the sizes are " + sizes);
    }
    Owner owner =
        parts.stream()
            .map(CheckedDataset::ownerOf)
            .filter(candidate -> candidate != Owner.COLLECTOR)
            .findFirst()
            .orElse(Owner.COLLECTOR);
    return new CheckedDataset<>(
        owner,
        sizes.get(0),
        (mx, i) ->
            form.apply(parts.stream().flatMap(p -> p.get(mx, i).arrays().stream()).toList()));
  }

  /** See {@link Dataset#subset}. */
  public static <T extends Item> Dataset<T> subset(Dataset<T> base, long[] indices) {
    long[] positions = Arrays.stream(indices).map(i -> position(i, base.size())).toArray();
    return new CheckedDataset<>(
        ownerOf(base), positions.length, (mx, i) -> base.get(mx, positions[(int) i]));
  }

  /** See {@link Dataset#range}. */
  public static <T extends Item> Dataset<T> range(Dataset<T> base, long from, long to) {
    if (from < 0 || from > to || to > base.size()) {
      throw new IndexOutOfBoundsException(
          "Range [%s, %s) is out of bounds for a dataset of size %s"
              .formatted(from, to, base.size()));
    }
    return new CheckedDataset<>(ownerOf(base), to - from, (mx, i) -> base.get(mx, from + i));
  }
}
