package dev.typedmx.internal.api.data;

import static java.util.Objects.requireNonNull;

import dev.typedmx.Device;
import dev.typedmx.Item;
import dev.typedmx.Scope;
import dev.typedmx.api.Dataset;
import dev.typedmx.api.MX;
import dev.typedmx.internal.Bridge;
import dev.typedmx.internal.Owner;
import java.io.IOException;
import java.io.UncheckedIOException;

/**
 * A reader behind the checks that every dataset makes.
 *
 * @param <T> the form of an item
 */
public final class CheckedDataset<T extends Item> implements Dataset<T> {
  private final Owner owner;
  private final long size;
  private final Reader<T> reader;

  CheckedDataset(Owner owner, long size, Reader<T> reader) {
    if (size < 0) {
      throw new IllegalArgumentException("A dataset's size cannot be negative: " + size);
    }
    owner.checkOpen();
    this.owner = owner;
    this.size = size;
    this.reader = requireNonNull(reader, "reader");
  }

  CheckedDataset(Scope scope, long size, Reader<T> reader) {
    this(Bridge.get().owner(scope), size, reader);
  }

  /** A dataset of no scope. The collector frees the graphs of those that derive from it. */
  public static <T extends Item> Dataset<T> unowned(long size, Reader<T> reader) {
    return new CheckedDataset<>(Owner.COLLECTOR, size, reader);
  }

  static Owner ownerOf(Dataset<?> dataset) {
    return dataset instanceof CheckedDataset<?> checked ? checked.owner : Owner.COLLECTOR;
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
    long position = position(index, size);
    if (owner.isClosed()) {
      throw new IllegalStateException("The scope that built this dataset is closed");
    }
    try (MX work = mx.child(Device.cpu())) {
      return Results.keep(mx, work, reader.read(work, position));
    } catch (IOException e) {
      throw new UncheckedIOException(e.getMessage(), e);
    }
  }

  @Override
  public String toString() {
    return "Dataset of size " + size;
  }
}
