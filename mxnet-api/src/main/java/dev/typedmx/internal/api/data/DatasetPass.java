package dev.typedmx.internal.api.data;

import dev.typedmx.Item;
import dev.typedmx.Scope;
import dev.typedmx.api.BatchFunction;
import dev.typedmx.api.Dataset;
import dev.typedmx.api.LoadException;
import dev.typedmx.api.MX;
import dev.typedmx.api.Sampler;
import java.util.Iterator;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One pass of a sampler over a dataset. */
public final class DatasetPass<T extends Item, B extends Item> implements Loader.Pass<B> {
  private final Sampler sampler;
  private final Iterator<long[]> batches;
  private final Dataset<T> dataset;
  private final Supplier<? extends BiFunction<? super MX, List<T>, B>> mergers;
  private final int stackedFields;

  /** A pass whose batches are all made by one function. */
  public DatasetPass(Sampler sampler, Dataset<T> dataset, BatchFunction<T, B> batchify) {
    this(
        sampler,
        dataset,
        () -> (BiFunction<MX, List<T>, B>) batchify::apply,
        Groups.stackedFields(batchify));
  }

  /** {@code mergers} is asked once for each batch, in order. */
  public DatasetPass(
      Sampler sampler, Dataset<T> dataset, Supplier<BiFunction<Scope, List<T>, B>> mergers) {
    this(sampler, dataset, mergers, 0);
  }

  private DatasetPass(
      Sampler sampler,
      Dataset<T> dataset,
      Supplier<? extends BiFunction<? super MX, List<T>, B>> mergers,
      int stackedFields) {
    this.stackedFields = stackedFields;
    this.sampler = sampler;
    this.batches = sampler.iterator();
    this.dataset = dataset;
    this.mergers = mergers;
  }

  @Override
  public @Nullable Function<MX, B> next() {
    if (!batches.hasNext()) {
      return null;
    }
    // A caller's sampler may reuse its array.
    long[] indices = batches.next().clone();
    BiFunction<? super MX, List<T>, B> merger = mergers.get();
    return mx -> {
      B stacked = stackedAtOnce(mx, indices);
      return stacked != null ? stacked : batch(mx, indices, merger);
    };
  }

  @Override
  public void end(boolean early) {
    if (early && sampler instanceof IndexSampler own) {
      own.forgetRolledOver();
    }
  }

  /** The batch, if it can be copied without making an array for each sample. */
  @SuppressWarnings("unchecked") // A batch that is only stacked has the form of its samples.
  private @Nullable B stackedAtOnce(MX mx, long[] indices) {
    CheckedDataset.Stacker<T> stacker = CheckedDataset.stackerOf(dataset);
    if (stacker == null || stackedFields == 0 || indices.length == 0) {
      return null;
    }
    try (MX work = mx.child()) {
      T batch = stacker.stack(work, indices);
      return batch.arrays().size() == stackedFields ? (B) mx.adopt(batch) : null;
    } catch (RuntimeException e) {
      // Reading the samples one by one tells which is at fault.
      return null;
    }
  }

  // Other JVM languages throw checked exceptions undeclared.
  private B batch(MX mx, long[] indices, BiFunction<? super MX, List<T>, B> merger) {
    try (MX work = mx.child()) {
      List<T> samples = BatchSamples.read(work, dataset, indices);
      try {
        return Results.keep(mx, work, merger.apply(work, samples));
      } catch (Exception | AssertionError e) {
        throw new LoadException(indices, e);
      }
    }
  }
}
