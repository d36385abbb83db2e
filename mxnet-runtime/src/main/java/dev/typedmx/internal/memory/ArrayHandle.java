package dev.typedmx.internal.memory;

import static dev.typedmx.internal.c.Errors.check;

import com.sun.jna.Memory;
import com.sun.jna.Pointer;
import dev.typedmx.Device;
import dev.typedmx.MXNetException;
import dev.typedmx.StorageType;
import dev.typedmx.internal.c.ArrayApi;
import dev.typedmx.internal.c.Libmxnet;
import dev.typedmx.internal.c.OsThread;
import dev.typedmx.internal.repair.Quarantine;
import dev.typedmx.internal.value.Elements;
import dev.typedmx.internal.value.Layout;
import dev.typedmx.internal.value.OperatorFacts;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A native array: its layout, the call that last wrote it, and safe access to its memory. */
public final class ArrayHandle extends Handle implements Results {
  // How much a sparse array stores is unknown until its operator has run.
  private static final long SPARSE_GUESS = 4L << 20;
  private static final long PAUSE_NANOS = 50_000;

  /** Queued work that writes arrays, and may yet fail. */
  public interface Outcome {
    /** Waits for an array that it wrote, to learn whether it failed. */
    void resolve(ArrayHandle result);

    void throwIfFailed();
  }

  /** A trace that is being made. */
  public interface Tracer {
    /** Notes that a program has read an extent, which may then decide what it does. */
    void noteRead(ArrayHandle array, int axis);
  }

  /** An array's place in the recorded graph. */
  public interface Recorded {
    /** Whether a gradient flows into the array. */
    boolean isSloped();

    /** Frees what the array owns, as it is freed itself. */
    void release();
  }

  // The public fields are kept by the layers above.

  /** The call that last wrote this array, or null if none has. */
  public volatile @Nullable Outcome origin;

  /** The trace in which this array stands for values that are not known yet. */
  public volatile @Nullable Tracer trace;

  /** The array's place in a recording, if it has a gradient or was computed from one that has. */
  public volatile @Nullable Recorded node;

  /** Why the array may be in a layout of oneDNN's, or null if it is row-major. */
  public volatile @Nullable Object blocked;

  /** Counts the writes since the array was made, apart from a layer's to its moving statistics. */
  public volatile int writes;

  /** Whether another handle may reach the same storage, and so use it without this one knowing. */
  public volatile boolean shared;

  private volatile @Nullable Layout layout;
  private volatile boolean accessWanted;
  private volatile boolean spared;
  private volatile boolean isAlias;

  // Guarded by this.
  private boolean usedSinceAccess;
  private @Nullable Elements elements;

  public ArrayHandle(long address, @Nullable Outcome origin) {
    super(address);
    this.origin = origin;
  }

  /** Allocates and fills a dense array, which has no owner yet. */
  public static ArrayHandle create(Layout layout, Consumer<Elements> filler) {
    boolean empty = layout.bytes() == 0;
    ArrayHandle array = new ArrayHandle(NativeArrays.create(layout), null);
    array.layout = layout;
    try {
      if (!empty) {
        array.write(filler);
        array.writes = 0;
      }
      return array;
    } catch (RuntimeException | Error e) {
      array.close();
      throw e;
    }
  }

  /** A dense array of zeros, with no owner. */
  public static ArrayHandle zeros(Layout like) {
    return create(Layout.dense(like.shape(), like.dtype(), like.device()), Elements::clear);
  }

  /** The bytes of all open arrays that have values of their own. */
  public static long liveBytes() {
    return Owner.allArrays().stream()
        .filter(array -> !array.isAlias && array.trace == null)
        .mapToLong(ArrayHandle::nativeBytes)
        .reduce(0, (sum, bytes) -> sum + bytes < 0 ? Long.MAX_VALUE : sum + bytes);
  }

  /** The layout, which does not wait for the elements. */
  public Layout layout() {
    Layout known = layout;
    if (known == null) {
      super.pin();
      try {
        known = NativeArrays.layout(address);
        layout = known;
      } finally {
        unpin();
      }
    }
    return known;
  }

  /**
   * Keeps the array alive, and its memory away from Java, while a native call uses it. The thread
   * must not {@link #read} or {@link #write} it before {@link #unpin}. It throws if the array is
   * closed, or known to have failed.
   */
  @Override
  public long pin() {
    // Waiting only for a while lets a reader in between busy callers, and cannot deadlock.
    for (int i = 0; accessWanted && i < 20; i++) {
      LockSupport.parkNanos(PAUSE_NANOS);
    }
    synchronized (this) {
      checkHasValues();
      Outcome last = origin;
      if (last != null) {
        last.throwIfFailed();
      }
      usedSinceAccess = true;
      elements = null;
      return super.pin();
    }
  }

  /** Keeps a batch normalization that fails, or has a failed input, from spoiling this array. */
  public void spare() {
    if (!spared) {
      // It may itself be the result of one.
      await();
      super.pin();
      try {
        setSpared(true);
      } finally {
        unpin();
      }
    }
  }

  private void setSpared(boolean value) {
    Quarantine quarantine = Libmxnet.quarantine();
    if (quarantine != null) {
      quarantine.spare(address, value ? OperatorFacts.get("statistics.writer") : null);
      spared = value;
    }
  }

  /** Notes that the array is overwritten, so that nothing takes it for what it was. */
  @SuppressWarnings("NonAtomicVolatileUpdate") // Only that it changes matters.
  public void noteWrite() {
    writes++;
  }

  /** Whether a gradient would flow back to this array from a recorded call. */
  public boolean needsGradient() {
    Recorded known = node;
    return known != null && known.isSloped();
  }

  /** Another handle to this pinned array's memory, which is part of no graph and has no owner. */
  public ArrayHandle alias() {
    long[] alias = {0};
    OsThread.run(() -> check(ArrayApi.MXNDArrayDetach(address, alias)));
    ArrayHandle handle = new ArrayHandle(alias[0], null);
    handle.isAlias = true;
    return handle;
  }

  @Override
  public List<ArrayHandle> handles() {
    return List.of(this);
  }

  /** Takes over from a closed handle to the same memory, whose work may still be queued. */
  public synchronized void succeed(ArrayHandle closed) {
    origin = closed.origin;
    shared = closed.shared;
    blocked = closed.blocked;
    usedSinceAccess = true;
  }

  /** Waits until it is known whether the array failed, and keeps that to itself. */
  public void settle() {
    Outcome last = origin;
    if (last != null) {
      last.resolve(this);
    }
  }

  /** Waits until the array is computed, and throws if that failed. */
  public void await() {
    checkHasValues();
    Outcome last = origin;
    if (last != null) {
      last.resolve(this);
      last.throwIfFailed();
    }
  }

  /**
   * Reads a dense array's memory, while nothing can free, write or reorder it. The reader must not
   * keep the elements, or use another array that is in use elsewhere.
   */
  public <T> T read(Function<Elements, T> reader) {
    return access(false, reader);
  }

  /**
   * Tests a computed array's elements while queued work goes on reading them. The caller keeps
   * writes from being queued. It is false for an array that could not be read in place.
   */
  public boolean testInPlace(Predicate<Elements> test) {
    Layout known = layout();
    if (blocked != null
        || shared
        || known.storageType() != StorageType.DENSE
        || known.device().type() != Device.Type.CPU) {
      return false;
    }
    await();
    pin();
    try {
      return test.test(new Elements(NativeArrays.data(address), known.bytes(), known.dtype()));
    } finally {
      unpin();
    }
  }

  /** Writes a dense array's memory, by the rules of {@link #read}. */
  public void write(Consumer<Elements> writer) {
    access(
        true,
        memory -> {
          writer.accept(memory);
          return true;
        });
  }

  private <T> T access(boolean writing, Function<Elements, T> action) {
    Layout known = layout();
    while (true) {
      Outcome awaited = origin;
      await();
      synchronized (this) {
        checkOpen();
        if (pins == 0 && origin == awaited) {
          accessWanted = false;
          if (writing) {
            noteWrite();
          }
          return known.device().type() == Device.Type.CPU
              ? action.apply(hostElements(known))
              : throughHost(known, writing, action);
        }
        accessWanted = pins > 0;
      }
      LockSupport.parkNanos(PAUSE_NANOS);
    }
  }

  private void checkHasValues() {
    checkOpen();
    if (trace != null) {
      throw new IllegalStateException(
          "This array is being traced, so it has no values. Use it only in operators of the scope"
              + " that the traced function was given.");
    }
  }

  private Elements hostElements(Layout known) {
    if (elements == null || shared) {
      if (usedSinceAccess || shared) {
        NativeArrays.awaitIdle(address);
        usedSinceAccess = false;
      }
      long bytes = known.bytes();
      elements = new Elements(bytes == 0 ? 0 : NativeArrays.data(address), bytes, known.dtype());
    }
    return elements;
  }

  private <T> T throughHost(Layout known, boolean writing, Function<Elements, T> action) {
    try (Memory copy = new Memory(Math.max(1, known.bytes()))) {
      long memory = Pointer.nativeValue(copy);
      NativeArrays.copyToHost(address, memory, known.shape().size());
      T result = action.apply(new Elements(memory, known.bytes(), known.dtype()));
      if (writing) {
        NativeArrays.copyFromHost(address, memory, known.shape().size());
      }
      return result;
    }
  }

  @Override
  protected void free(long address) {
    Recorded known = node;
    if (known != null) {
      known.release();
    }
    if (spared) {
      setSpared(false);
    }
    // This only drops a reference. Queued work keeps the storage, and reports its own errors.
    ArrayApi.MXNDArrayFree(address);
  }

  @Override
  protected String noun() {
    return "array";
  }

  @Override
  public long nativeBytes() {
    try {
      Layout known = layout();
      return known.storageType() == StorageType.DENSE
          ? known.bytes()
          : Math.min(known.bytes(), SPARSE_GUESS);
    } catch (MXNetException | IllegalArgumentException | IllegalStateException holdsNoData) {
      return 0;
    }
  }
}
