package dev.typedmx.internal.api.data;

import dev.typedmx.Device;
import dev.typedmx.Item;
import dev.typedmx.api.Dataset;
import dev.typedmx.api.LoadException;
import dev.typedmx.api.MX;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads the samples of a batch while the engine computes the few before them. A worker that waited
 * for each would leave its core idle.
 */
final class BatchSamples<T extends Item> {
  // Each keeps all that it was made from, such as a whole photo.
  private static final int MOST_QUEUED = 3;

  private record Queued<T>(long index, MX work, T item) {}

  private final MX mx;
  private final Deque<Queued<T>> queued = new ArrayDeque<>();
  private final List<T> samples = new ArrayList<>();
  private @Nullable LoadException failure;

  private BatchSamples(MX mx) {
    this.mx = mx;
  }

  /** The samples, computed and owned by {@code mx}. A failure is that of the first that fails. */
  static <T extends Item> List<T> read(MX mx, Dataset<T> dataset, long[] indices) {
    return new BatchSamples<T>(mx).read(dataset, indices);
  }

  // Other JVM languages throw checked exceptions undeclared.
  private List<T> read(Dataset<T> dataset, long[] indices) {
    for (int i = 0; i < indices.length && failure == null; i++) {
      try {
        MX work = mx.child(Device.cpu());
        queued.add(
            new Queued<>(indices[i], work, CheckedDataset.queued(dataset, work, indices[i])));
      } catch (Exception | AssertionError e) {
        finishAllBut(0);
        fail(indices[i], e);
      }
      finishAllBut(MOST_QUEUED);
    }
    // Also after a failure, so that no error is left unread.
    finishAllBut(0);
    if (failure != null) {
      throw failure;
    }
    return samples;
  }

  private void finishAllBut(int count) {
    while (queued.size() > count) {
      Queued<T> oldest = queued.remove();
      try (MX work = oldest.work) {
        samples.add(Results.keep(mx, work, oldest.item));
      } catch (RuntimeException e) {
        fail(oldest.index, e);
      }
    }
  }

  private void fail(long index, Throwable cause) {
    failure = failure != null ? failure : new LoadException(new long[] {index}, cause);
  }
}
