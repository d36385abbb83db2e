package dev.typedmx.internal.api.data;

import dev.typedmx.Scope;
import dev.typedmx.api.LastBatch;
import dev.typedmx.api.Sampler;
import java.util.Arrays;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.SplittableRandom;
import java.util.function.LongUnaryOperator;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * A run of indices in batches, in order or shuffled. The library's samplers ignore {@code start},
 * and can be seeded only by reseeding every random operator.
 */
public final class IndexSampler implements Sampler {
  private static final long[] NONE = {};
  private static final int LONGEST_SHUFFLE = Integer.MAX_VALUE - 8;

  private final long start;
  private final long length;
  private final int batchSize;
  private final LastBatch lastBatch;
  private final @Nullable SplittableRandom random;
  private volatile long[] rolledOver = NONE;

  /** Without a seed, the indices come in order. */
  public IndexSampler(
      long start, long length, int batchSize, LastBatch lastBatch, @Nullable Long seed) {
    if (batchSize < 1) {
      throw new IllegalArgumentException("batchSize must be at least 1, but is " + batchSize);
    }
    if (start < 0 || length < 0 || length > Long.MAX_VALUE - start - batchSize) {
      throw new IllegalArgumentException(
          "Cannot sample with the start " + start + " and the length " + length);
    }
    if (seed != null && length > LONGEST_SHUFFLE) {
      throw new IllegalArgumentException("Cannot shuffle more than " + LONGEST_SHUFFLE + " items");
    }
    this.start = start;
    this.length = length;
    this.batchSize = batchSize;
    this.lastBatch = lastBatch;
    this.random = seed == null ? null : new SplittableRandom(seed);
  }

  /** Ends the builder of a sampler that keeps the order. */
  public static Sampler sequential(
      Scope scope, long length, int batchSize, long start, LastBatch lastBatch) {
    return new IndexSampler(start, length, batchSize, lastBatch, null);
  }

  /** Ends the builder of a sampler that shuffles. */
  public static Sampler random(
      Scope scope, long length, int batchSize, LastBatch lastBatch, @Nullable Long seed) {
    return new IndexSampler(0, length, batchSize, lastBatch, orFresh(seed));
  }

  /** The seed that was given, or else one that differs from run to run. */
  public static long orFresh(@Nullable Long seed) {
    return seed == null ? new SplittableRandom().nextLong() : seed;
  }

  @Override
  public long size() {
    long total = rolledOver.length + length;
    return total / batchSize + (lastBatch == LastBatch.KEEP && total % batchSize > 0 ? 1 : 0);
  }

  @Override
  public synchronized Iterator<long[]> iterator() {
    long[] first = rolledOver;
    long batches = size();
    int[] order = random == null ? null : shuffled(random);
    forgetRolledOver();
    return new Pass(
        batches,
        first.length + length,
        at -> {
          long position = at - first.length;
          return position < 0
              ? first[(int) at]
              : start + (order == null ? position : order[(int) position]);
        });
  }

  /** For a loader that has read ahead to the end of a pass which its caller then left early. */
  void forgetRolledOver() {
    rolledOver = NONE;
  }

  private int[] shuffled(SplittableRandom source) {
    int[] order = new int[(int) length];
    Arrays.setAll(order, i -> i);
    for (int i = order.length - 1; i > 0; i--) {
      int other = source.nextInt(i + 1);
      int kept = order[i];
      order[i] = order[other];
      order[other] = kept;
    }
    return order;
  }

  private final class Pass implements Iterator<long[]> {
    private final long total;
    private final LongUnaryOperator indexAt;
    private long left;
    private long at;

    Pass(long batches, long total, LongUnaryOperator indexAt) {
      this.left = batches;
      this.total = total;
      this.indexAt = indexAt;
      rollOverAtEnd();
    }

    @Override
    public boolean hasNext() {
      return left > 0;
    }

    @Override
    public long[] next() {
      if (!hasNext()) {
        throw new NoSuchElementException("The pass is over");
      }
      long[] batch = take();
      left--;
      rollOverAtEnd();
      return batch;
    }

    private void rollOverAtEnd() {
      if (left == 0 && lastBatch == LastBatch.ROLLOVER) {
        rolledOver = take();
      }
    }

    private long[] take() {
      long from = at;
      at += Math.min(batchSize, total - at);
      return LongStream.range(from, at).map(indexAt).toArray();
    }
  }
}
