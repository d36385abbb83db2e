package dev.typedmx.internal.api.data;

import static java.util.Objects.requireNonNull;

import dev.typedmx.Device;
import dev.typedmx.Item;
import dev.typedmx.Scope;
import dev.typedmx.api.Dataset;
import dev.typedmx.api.MX;
import dev.typedmx.internal.edge.Scopes;
import dev.typedmx.internal.memory.Owner;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A reader behind the checks that every dataset makes.
 *
 * @param <T> the form of an item
 */
public final class CheckedDataset<T extends Item> implements Dataset<T> {
  private final Owner owner;
  private final long size;
  private final Reader<T> reader;
  private final @Nullable Stacker<T> stacker;

  /** Reads one or more items at once, as stacking each of their fields would merge them. */
  interface Stacker<T> {
    T stack(MX mx, long[] indices);
  }

  CheckedDataset(Owner owner, long size, Reader<T> reader) {
    this(owner, size, reader, null);
  }

  CheckedDataset(Owner owner, long size, Reader<T> reader, @Nullable Stacker<T> stacker) {
    if (size < 0) {
      throw new IllegalArgumentException("A dataset's size cannot be negative: " + size);
    }
    owner.checkOpen();
    this.owner = owner;
    this.size = size;
    this.reader = requireNonNull(reader, "reader");
    this.stacker = stacker;
  }

  CheckedDataset(Scope scope, long size, Reader<T> reader) {
    this(Scopes.owner(scope), size, reader);
  }

  /** A dataset of no scope. The collector frees the graphs of those that derive from it. */
  public static <T extends Item> Dataset<T> unowned(long size, Reader<T> reader) {
    return new CheckedDataset<>(Owner.COLLECTOR, size, reader);
  }

  static Owner ownerOf(Dataset<?> dataset) {
    return dataset instanceof CheckedDataset<?> checked ? checked.owner : Owner.COLLECTOR;
  }

  /** A dataset's quick way to make a batch, if it has one. It checks the indices. */
  static <T extends Item> @Nullable Stacker<T> stackerOf(Dataset<T> dataset) {
    if (!(dataset instanceof CheckedDataset<T> checked) || checked.stacker == null) {
      return null;
    }
    Stacker<T> unchecked = checked.stacker;
    return (mx, indices) -> {
      checked.checkOpen();
      return unchecked.stack(
          mx, Arrays.stream(indices).map(i -> position(i, checked.size)).toArray());
    };
  }

  /** The index counted from the start. */
  static long position(long index, long size) {
    if (index < -size || index >= size) {
      throw new IndexOutOfBoundsException(
          "Index " + index + " is out of bounds for a dataset of size " + size);
    }
    return index < 0 ? index + size : index;
  }

  @Override
  public long size() {
    return size;
  }

  @Override
  public T get(MX mx, long index) {
    try (MX work = mx.child(Device.cpu())) {
      return Results.keep(mx, work, queued(this, work, index));
    }
  }

  /** An item that may yet fail. The scope is on the CPU, and gets all that reading it leaves. */
  static <T extends Item> T queued(Dataset<T> dataset, MX work, long index) {
    if (!(dataset instanceof CheckedDataset<T> checked)) {
      return Results.owned(work, dataset.get(work, index));
    }
    long position = position(index, checked.size);
    checked.checkOpen();
    try {
      return Results.owned(work, checked.reader.read(work, position));
    } catch (IOException e) {
      throw new UncheckedIOException(e.getMessage(), e);
    }
  }

  @Override
  public String toString() {
    return "Dataset of size " + size;
  }

  private void checkOpen() {
    if (owner.isClosed()) {
      throw new IllegalStateException("The scope that built this dataset is closed");
    }
  }
}
