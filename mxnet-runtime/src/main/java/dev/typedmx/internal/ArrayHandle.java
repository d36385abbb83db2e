package dev.typedmx.internal;

import com.sun.jna.Memory;
import com.sun.jna.Pointer;
import dev.typedmx.Device;
import dev.typedmx.MXNetException;
import dev.typedmx.StorageType;
import dev.typedmx.internal.repair.Quarantine;
import dev.typedmx.internal.value.Elements;
import dev.typedmx.internal.value.Layout;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A native array: its layout, the call that last wrote it, and safe access to its memory. */
public final class ArrayHandle extends Handle {
  // How much a sparse array stores is unknown until its operator has run.
  private static final long SPARSE_GUESS = 4L << 20;
  private static final long PAUSE_NANOS = 50_000;

  /** The call that last wrote this array, or null if none has. */
  volatile @Nullable Origin origin;

  /** The trace in which this array stands for values that are not known yet. */
  volatile @Nullable Trace trace;

  /** The array's place in a recording, if it has a gradient or was computed from one that has. */
  volatile Autograd.@Nullable Node node;

  /** Why the array may be in a layout of oneDNN's, or null if it is row-major. */
  volatile Blocking.@Nullable Mark blocked;

  /** Counts the writes since the array was made, apart from a layer's to its moving statistics. */
  volatile int writes;

  /** Whether another handle may reach the same storage, and so use it without this one knowing. */
  volatile boolean shared;

  private volatile @Nullable Layout layout;
  private volatile boolean accessWanted;
  private volatile boolean spared;

  // Guarded by this.
  private boolean usedSinceAccess;
  private @Nullable Elements elements;

  ArrayHandle(long address, @Nullable Origin origin) {
    super(address);
    this.origin = origin;
  }

  /**
   * Allocates and fills a dense array, which has no owner yet.
   *
   * @param layout what to allocate
   * @param filler writes every element
   * @return the array
   */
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

  /** {@return the layout, which does not wait for the elements} */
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
   * must not {@link #read} or {@link #write} it before {@link #unpin}.
   *
   * @return the address
   * @throws IllegalStateException if the array is closed
   * @throws MXNetException if it is known to have failed
   */
  @Override
  public long pin() {
    // Waiting only for a while lets a reader in between busy callers, and cannot deadlock.
    for (int i = 0; accessWanted && i < 20; i++) {
      LockSupport.parkNanos(PAUSE_NANOS);
    }
    synchronized (this) {
      checkHasValues();
      Origin last = origin;
      if (last != null) {
        last.throwIfFailed();
      }
      usedSinceAccess = true;
      elements = null;
      return super.pin();
    }
  }

  /** Keeps a batch normalization that fails, or has a failed input, from spoiling this array. */
  void spare() {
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
      quarantine.spare(address, value);
      spared = value;
    }
  }

  /** Notes that the array is overwritten, so that nothing takes it for what it was. */
  @SuppressWarnings("NonAtomicVolatileUpdate") // Only that it changes matters.
  void noteWrite() {
    writes++;
  }

  /** {@return a number that is 0 for a new array, and changes whenever it is overwritten} */
  public int writes() {
    return writes;
  }

  /** Takes over from a closed handle to the same memory, whose work may still be queued. */
  synchronized void succeed(ArrayHandle closed) {
    origin = closed.origin;
    shared = closed.shared;
    blocked = closed.blocked;
    usedSinceAccess = true;
  }

  /** Notes that a program has asked for the shape, which may then decide what it does. */
  public void noteShapeRead() {
    Trace current = trace;
    if (current != null) {
      current.noteShapeRead();
    }
  }

  /** Waits until the array is computed, and throws if that failed. */
  public void await() {
    checkHasValues();
    Origin last = origin;
    if (last != null) {
      last.resolve(this);
      last.throwIfFailed();
    }
  }

  /**
   * Reads a dense array's memory, while nothing can free, write or reorder it.
   *
   * @param <T> the type of the result
   * @param reader must not keep the elements, or use another array that is in use elsewhere
   * @return what the reader gave
   */
  public <T> T read(Function<Elements, T> reader) {
    return access(false, reader);
  }

  /**
   * Writes a dense array's memory, while nothing else can use it.
   *
   * @param writer must not keep the elements, or use another array that is in use elsewhere
   */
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
      Origin awaited = origin;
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
    Autograd.Node known = node;
    if (known != null) {
      known.release();
    }
    if (spared) {
      setSpared(false);
    }
    // This only drops a reference. Queued work keeps the storage, and reports its own errors.
    NativeArrays.MXNDArrayFree(address);
  }

  @Override
  protected String noun() {
    return "array";
  }

  @Override
  protected long nativeBytes() {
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
