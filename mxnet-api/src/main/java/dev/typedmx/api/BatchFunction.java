package dev.typedmx.api;

import dev.typedmx.Item;
import java.io.Serializable;
import java.util.List;

/**
 * Merges samples into a batch, whose form may differ from theirs. Most keep the form, and are a
 * {@link Batchify}.
 *
 * @param <T> the form of a sample
 * @param <B> the form of a batch
 */
@FunctionalInterface
public interface BatchFunction<T extends Item, B extends Item> extends Serializable {
  /**
   * {@return the batch, in new arrays} A loader's workers call this at the same time.
   *
   * @param mx owns the arrays
   * @param samples at least one
   * @throws IllegalArgumentException if there are no samples, or they do not fit together
   */
  B apply(MX mx, List<T> samples);
}
