package dev.typedmx.api;

import dev.typedmx.Item;
import java.util.Iterator;

/**
 * Batches, one pass over the data for each iterator. {@link MX#loader} makes one from a dataset,
 * and {@code mx.iterators()} from files.
 *
 * <p>The loader owns a batch until the following {@code next()} or {@link #close()}. To keep one
 * for longer, have a scope adopt it. One thread at a time may iterate; any may close.
 *
 * @param <T> the form of a batch
 */
public interface DataLoader<T extends Item> extends Iterable<T>, AutoCloseable {
  /** {@return the number of batches in the next pass} */
  long size();

  /**
   * Starts a pass, and ends any earlier one.
   *
   * @return an iterator whose {@code next()} throws {@link LoadException} for a batch that cannot
   *     be made from its items, and can then go on to the following one
   * @throws IllegalStateException if the loader or its scope is closed
   */
  @Override
  Iterator<T> iterator();

  /**
   * Frees all batches, interrupts the workers and waits for them to end. This does nothing the
   * second time.
   */
  @Override
  void close();
}
