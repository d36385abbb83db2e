package dev.typedmx.api;

import dev.typedmx.Item;
import dev.typedmx.NDArray;
import dev.typedmx.Pair;
import dev.typedmx.Triple;
import dev.typedmx.internal.api.data.CheckedDataset;
import dev.typedmx.internal.api.data.DerivedDatasets;
import dev.typedmx.internal.api.data.Transforms;
import java.io.IOException;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.LongStream;

/**
 * Items that are read by index, when they are asked for. On MXNet 2.0, {@code mx.datasets()} makes
 * datasets from arrays and files, and {@link #of} from Java data.
 *
 * <p>Any thread may read a dataset. One that a scope has built, and all that derive from it, last
 * until that scope is closed.
 *
 * @param <T> the form of an item
 */
public interface Dataset<T extends Item> {
  /**
   * Makes the items of a dataset.
   *
   * @param <T> the form of an item
   */
  @FunctionalInterface
  interface Reader<T extends Item> {
    /**
     * {@return one item} A loader's workers call this at the same time.
     *
     * @param mx a scope on the CPU for this call alone; arrays of other scopes that are returned
     *     are copied
     * @param index from 0 to less than the size
     * @throws IOException if a file cannot be read
     */
    T read(MX mx, long index) throws IOException;
  }

  /**
   * {@return a dataset whose items Java code makes}
   *
   * @param <T> the form of an item
   * @param size the number of items
   * @param reader makes one, each time that it is asked for
   */
  static <T extends Item> Dataset<T> of(long size, Reader<T> reader) {
    return CheckedDataset.unowned(size, reader);
  }

  /**
   * {@return the dataset of two datasets' items side by side}
   *
   * @param first gives the first array of each item
   * @param second gives the second
   * @throws IllegalArgumentException if the sizes differ
   */
  static Dataset<Pair> zip(Dataset<NDArray> first, Dataset<NDArray> second) {
    return DerivedDatasets.zip(List.of(first, second), a -> new Pair(a.get(0), a.get(1)));
  }

  /**
   * {@return the dataset of three datasets' items side by side}
   *
   * @param first gives the first array of each item
   * @param second gives the second
   * @param third gives the third
   * @throws IllegalArgumentException if the sizes differ
   */
  static Dataset<Triple> zip(
      Dataset<NDArray> first, Dataset<NDArray> second, Dataset<NDArray> third) {
    return DerivedDatasets.zip(
        List.of(first, second, third), a -> new Triple(a.get(0), a.get(1), a.get(2)));
  }

  /** {@return the number of items} */
  long size();

  /**
   * {@return one item, in new arrays on the CPU}
   *
   * @param mx owns the arrays
   * @param index its position; -1 is the last
   * @throws IndexOutOfBoundsException if there is no such item
   * @throws java.io.UncheckedIOException if its file is cut or garbled
   */
  T get(MX mx, long index);

  /**
   * {@return the items in order, each read as it is reached}
   *
   * @param mx owns them all; a {@link DataLoader} frees as it goes
   */
  default Iterable<T> items(MX mx) {
    return () -> LongStream.range(0, size()).mapToObj(index -> get(mx, index)).iterator();
  }

  /**
   * {@return the dataset of some of these items}
   *
   * @param indices their positions, in any order and with any repeats; -1 is the last
   * @throws IndexOutOfBoundsException if there is no such item
   */
  default Dataset<T> subset(long... indices) {
    return DerivedDatasets.subset(this, indices);
  }

  /**
   * {@return the dataset of a run of these items}
   *
   * @param from the position of the first
   * @param to the position after the last
   * @throws IndexOutOfBoundsException unless {@code 0 <= from <= to <= size()}
   */
  default Dataset<T> range(long from, long to) {
    return DerivedDatasets.range(this, from, to);
  }

  /**
   * Applies operators to each item as it is read.
   *
   * <p>The function is traced now, once, on the first item, into a native graph. So its Java code
   * does not run for each item, and cannot read an item's values; for that, use {@link #of}. Other
   * arrays that it uses are copied now. Random operators draw anew for each item.
   *
   * <p>The function does run again for an item that the graph may not fit: one with other dtypes or
   * numbers of axes than the first, or with other extents if the function asked for a shape.
   *
   * <p>MXNet 1.9 cannot trace. There the function runs for every item, on any of a loader's
   * workers.
   *
   * <p>Reading an item's values, using {@code out}, or passing an item to another scope throws
   * {@link IllegalStateException}. A graph cannot hold {@code imdecode}, so call {@link
   * MX#decodeImage(byte[])} in {@link #of}. A dataset from {@link #of} has no scope, so the garbage
   * collector frees the graphs of its transforms.
   *
   * @param <R> the form of a result
   * @param transform calls operators on the scope that it is given
   * @return the dataset of the results
   */
  default <R extends Item> Dataset<R> map(BiFunction<MX, T, R> transform) {
    return Transforms.map(this, transform);
  }

  /**
   * Applies operators to the first array of each item, as {@link #map} does, and keeps the others.
   *
   * @param transform calls operators on the scope that it is given
   * @return the dataset of the results
   */
  default Dataset<T> mapFirst(BiFunction<MX, NDArray, NDArray> transform) {
    return Transforms.mapFirst(this, transform);
  }
}
