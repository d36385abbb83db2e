package dev.typedmx.api;

import static java.util.Objects.requireNonNull;

import dev.typedmx.Item;
import dev.typedmx.internal.api.data.DatasetPass;
import dev.typedmx.internal.api.data.IndexSampler;
import dev.typedmx.internal.api.data.ListedSampler;
import dev.typedmx.internal.api.data.Loader;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Takes the options of {@link MX#loader}. It needs either a batch size or the batches themselves.
 *
 * @param <B> the form of a batch
 */
public final class DataLoaderBuilder<B extends Item> {
  private final MX mx;
  private final long length;
  private final Function<Sampler, Loader.Pass<B>> passes;
  private @Nullable Integer batchSize;
  private @Nullable Long seed;
  private @Nullable LastBatch lastBatch;
  private @Nullable Sampler batches;
  private int workers;
  private int prefetch;

  <T extends Item> DataLoaderBuilder(MX mx, Dataset<T> dataset, BatchFunction<T, B> batchify) {
    requireNonNull(batchify, "batchify");
    this.mx = mx;
    this.length = dataset.size();
    this.passes = sampler -> new DatasetPass<>(sampler, dataset, batchify);
  }

  /**
   * Sets how many items make a batch.
   *
   * @param batchSize at least 1
   * @return this builder
   */
  public DataLoaderBuilder<B> batchSize(int batchSize) {
    this.batchSize = atLeast(1, batchSize, "batchSize");
    return this;
  }

  /**
   * Shuffles the items, differently for each pass. By default they come in order.
   *
   * @param seed decides the orders; it has nothing to do with {@link MX#seed}
   * @return this builder
   */
  public DataLoaderBuilder<B> shuffle(long seed) {
    this.seed = seed;
    return this;
  }

  /**
   * Says what becomes of the items that do not fill a batch.
   *
   * @param lastBatch by default {@link LastBatch#KEEP}
   * @return this builder
   */
  public DataLoaderBuilder<B> lastBatch(LastBatch lastBatch) {
    this.lastBatch = requireNonNull(lastBatch, "lastBatch");
    return this;
  }

  /**
   * Has a sampler choose the items of each batch, in place of a batch size.
   *
   * @param sampler is iterated once for each pass, on the thread that iterates the loader
   * @return this builder
   */
  public DataLoaderBuilder<B> batches(Sampler sampler) {
    this.batches = requireNonNull(sampler, "sampler");
    return this;
  }

  /**
   * Lists the items of each batch, in place of a batch size, as for bucketing by length.
   *
   * @param indices is copied at the start of each pass, so it can be shuffled between them
   * @return this builder
   */
  public DataLoaderBuilder<B> batches(List<long[]> indices) {
    return batches(new ListedSampler(requireNonNull(indices, "indices")));
  }

  /**
   * Sets how many threads make batches ahead of their use. Their number does not change the order.
   *
   * @param workers by default 0, with which {@code next()} makes each batch itself
   * @return this builder
   */
  public DataLoaderBuilder<B> workers(int workers) {
    this.workers = atLeast(0, workers, "workers");
    return this;
  }

  /**
   * Sets how many batches the workers may be ahead by.
   *
   * @param prefetch at least 1; by default twice the number of workers
   * @return this builder
   */
  public DataLoaderBuilder<B> prefetch(int prefetch) {
    this.prefetch = atLeast(1, prefetch, "prefetch");
    return this;
  }

  /**
   * {@return the loader, which closes with the scope at the latest}
   *
   * @throws IllegalStateException unless exactly one of a batch size and batches was given
   */
  public DataLoader<B> build() {
    Sampler sampler = sampler();
    long ahead = prefetch == 0 ? 2L * workers : prefetch;
    return new Loader<>(mx, workers, ahead, sampler::size, () -> passes.apply(sampler));
  }

  private Sampler sampler() {
    if (batches != null && batchSize == null && seed == null && lastBatch == null) {
      return batches;
    }
    if (batches != null || batchSize == null) {
      throw new IllegalStateException(
          "A loader needs either batchSize, with any of shuffle and lastBatch, or else batches");
    }
    return new IndexSampler(
        0, length, batchSize, lastBatch == null ? LastBatch.KEEP : lastBatch, seed);
  }

  private static int atLeast(int least, int value, String name) {
    if (value < least) {
      throw new IllegalArgumentException(name + " must be at least " + least + ", but is " + value);
    }
    return value;
  }
}
