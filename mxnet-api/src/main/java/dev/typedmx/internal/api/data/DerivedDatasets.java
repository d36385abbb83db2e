package dev.typedmx.internal.api.data;

import static dev.typedmx.internal.api.data.CheckedDataset.ownerOf;
import static dev.typedmx.internal.api.data.CheckedDataset.position;
import static dev.typedmx.internal.api.data.CheckedDataset.stackerOf;

import dev.typedmx.Item;
import dev.typedmx.Items;
import dev.typedmx.NDArray;
import dev.typedmx.Scope;
import dev.typedmx.api.Dataset;
import dev.typedmx.internal.api.data.CheckedDataset.Stacker;
import dev.typedmx.internal.edge.Scopes;
import dev.typedmx.internal.memory.Owner;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.LongUnaryOperator;

/**
 * Datasets that select from others or join them. The library's own take only its datasets, and so
 * neither Java data nor a record file that is safe to read beside another.
 */
public final class DerivedDatasets {
  private DerivedDatasets() {}

  /** Ends the builder of a group. */
  public static Dataset<Items> group(Scope scope, List<? extends Dataset<?>> datasets) {
    return ownedBy(scope, zip(datasets, Items::new));
  }

  /** Ends the builder of a selection. */
  public static <T extends Item> Dataset<T> indexed(Scope scope, Dataset<T> base, long[] indices) {
    return ownedBy(scope, subset(base, indices));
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
    List<Stacker<? extends Item>> stackers = new ArrayList<>();
    parts.forEach(part -> stackers.add(stackerOf(part)));
    return new CheckedDataset<>(
        owner,
        sizes.get(0),
        (mx, i) -> form.apply(fields(parts, part -> part.get(mx, i))),
        stackers.contains(null)
            ? null
            : (mx, indices) -> form.apply(fields(stackers, part -> part.stack(mx, indices))));
  }

  /** See {@link Dataset#subset}. */
  public static <T extends Item> Dataset<T> subset(Dataset<T> base, long[] indices) {
    long[] positions = Arrays.stream(indices).map(i -> position(i, base.size())).toArray();
    return selected(ownerOf(base), base, positions.length, i -> positions[(int) i]);
  }

  /** See {@link Dataset#range}. */
  public static <T extends Item> Dataset<T> range(Dataset<T> base, long from, long to) {
    if (from < 0 || from > to || to > base.size()) {
      throw new IndexOutOfBoundsException(
          "Range [%s, %s) is out of bounds for a dataset of size %s"
              .formatted(from, to, base.size()));
    }
    return selected(ownerOf(base), base, to - from, i -> from + i);
  }

  private static <T extends Item> Dataset<T> ownedBy(Scope scope, Dataset<T> base) {
    return selected(Scopes.owner(scope), base, base.size(), i -> i);
  }

  private static <T extends Item> Dataset<T> selected(
      Owner owner, Dataset<T> base, long size, LongUnaryOperator position) {
    Stacker<T> stacker = stackerOf(base);
    return new CheckedDataset<>(
        owner,
        size,
        (mx, i) -> CheckedDataset.queued(base, mx, position.applyAsLong(i)),
        stacker == null
            ? null
            : (mx, indices) -> stacker.stack(mx, Arrays.stream(indices).map(position).toArray()));
  }

  private static <P> List<NDArray> fields(List<P> parts, Function<P, Item> read) {
    List<NDArray> fields = new ArrayList<>();
    parts.forEach(part -> fields.addAll(read.apply(part).arrays()));
    return fields;
  }
}
