package dev.typedmx.internal.api.data;

import dev.typedmx.Item;
import dev.typedmx.Scope;
import dev.typedmx.api.DataLoader;
import dev.typedmx.api.MX;
import dev.typedmx.internal.edge.Scopes;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.Function;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Hands out batches in order, while workers make the next few. Each is made in a scope of its own,
 * so closing that scope both frees the batch and stops its worker at the next call.
 */
public final class Loader<T extends Item> implements DataLoader<T> {
  /** The jobs that make one pass's batches. One thread at a time calls it. */
  public interface Pass<T> {
    /** The next job, which any thread may run, or null at the end. */
    @Nullable Function<? super MX, T> next();

    /** Releases what the pass holds; {@code early} if its caller did not take every batch. */
    void end(boolean early);
  }

  private record Pending<T>(MX scope, FutureTask<T> task) {
    void cancel() {
      task.cancel(false);
      scope.close();
    }
  }

  private final MX scope;
  private final @Nullable Workers workers;
  private final long prefetch;
  private final LongSupplier size;
  private final Supplier<Pass<T>> passes;

  // Guarded by this, as is the state of an epoch.
  private @Nullable Epoch epoch;
  private @Nullable Pending<T> handedOut;

  /** With no workers, nothing is made ahead. */
  public Loader(
      Scope parent, int workers, long prefetch, LongSupplier size, Supplier<Pass<T>> passes) {
    // A user's functions receive the scopes of the batches.
    if (!(parent instanceof MX mx)) {
      throw new IllegalArgumentException("An iterator needs an MX as its scope");
    }
    this.scope = mx.child();
    this.workers = workers == 0 ? null : new Workers(workers);
    this.prefetch = workers == 0 ? 1 : prefetch;
    this.size = size;
    this.passes = passes;
    Scopes.owner(scope).whenClosed(this::stop);
  }

  @Override
  public long size() {
    return size.getAsLong();
  }

  @Override
  public synchronized Iterator<T> iterator() {
    checkOpen();
    if (epoch != null) {
      epoch.abandon();
    }
    Epoch started = new Epoch(passes.get());
    epoch = started;
    started.fill();
    return started;
  }

  @Override
  public void close() {
    scope.close();
  }

  private void stop() {
    synchronized (this) {
      if (epoch != null) {
        epoch.abandon();
      }
      release();
    }
    if (workers != null) {
      workers.stop();
    }
  }

  private void release() {
    if (handedOut != null) {
      handedOut.cancel();
      handedOut = null;
    }
  }

  private void checkOpen() {
    if (Scopes.owner(scope).isClosed()) {
      throw new IllegalStateException("The loader is closed");
    }
  }

  private final class Epoch implements Iterator<T> {
    private final Pass<T> pass;
    private final Deque<Pending<T>> queue = new ArrayDeque<>();
    private boolean drained;
    private boolean ended;

    Epoch(Pass<T> pass) {
      this.pass = pass;
    }

    @Override
    public boolean hasNext() {
      synchronized (Loader.this) {
        checkCurrent();
        return !queue.isEmpty();
      }
    }

    @Override
    public T next() {
      Pending<T> batch;
      synchronized (Loader.this) {
        if (!hasNext()) {
          throw new NoSuchElementException("The pass is over");
        }
        release();
        batch = queue.remove();
        handedOut = batch;
        fill();
      }
      if (workers == null) {
        batch.task().run();
      }
      try {
        return batch.task().get();
      } catch (InterruptedException e) {
        putBack(batch);
        Thread.currentThread().interrupt();
        throw new IllegalStateException("Interrupted while waiting for a batch", e);
      } catch (CancellationException e) {
        throw new IllegalStateException("The loader is closed", e);
      } catch (ExecutionException e) {
        checkOpen();
        if (e.getCause() instanceof Error error) {
          throw error;
        }
        throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
      }
    }

    private void putBack(Pending<T> batch) {
      synchronized (Loader.this) {
        if (batch.equals(handedOut)) {
          handedOut = null;
          queue.addFirst(batch);
        }
      }
    }

    void fill() {
      while (!drained && queue.size() < prefetch) {
        Function<? super MX, T> job = nextJob();
        if (job == null) {
          drained = true;
        } else {
          MX own = scope.child();
          FutureTask<T> task = new FutureTask<>(() -> job.apply(own));
          queue.add(new Pending<>(own, task));
          if (workers != null) {
            workers.execute(task);
          }
        }
      }
      if (queue.isEmpty()) {
        end(false);
      }
    }

    /** A failure to find the next batch waits its turn, behind the batches before it. */
    private @Nullable Function<? super MX, T> nextJob() {
      try {
        return pass.next();
      } catch (RuntimeException e) {
        drained = true;
        return mx -> {
          throw e;
        };
      }
    }

    void abandon() {
      queue.forEach(Pending::cancel);
      queue.clear();
      end(true);
    }

    private void end(boolean early) {
      if (!ended) {
        ended = true;
        pass.end(early);
      }
    }

    private void checkCurrent() {
      checkOpen();
      if (epoch != this) {
        throw new IllegalStateException("The loader has started another pass");
      }
    }
  }
}
