package dev.typedmx.internal.call;

import dev.typedmx.MXNetException;
import dev.typedmx.internal.c.OsThread;
import dev.typedmx.internal.memory.ArrayHandle;
import dev.typedmx.internal.memory.Handle;
import dev.typedmx.internal.packed.NativeFunction;
import dev.typedmx.internal.packed.NativeFunction.Argument;
import dev.typedmx.internal.packed.ObjectHandle;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.Lock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs a packed function on handles: pins them, and accounts for what it may do to them. Arguments
 * and results are those of {@link NativeFunction}, and the scope owns a new array. A new object has
 * no owner yet.
 */
public final class PackedCall {
  /** The library frees nested containers by recursion, so more levels could overflow a stack. */
  public static final int MAX_DEPTH = 100;

  private static final long MOST_BYTES = 1L << 40;

  /** What a function does with its arguments. */
  public enum Effect {
    /** It hands one back, or only looks at them. */
    LOOKS,
    /** It makes an object that holds them. */
    BUILDS,
    /** It gives a part of the first. */
    READS,
    /** It queues an operator on them. */
    OPERATES,
    /** It is from a user's library, and may do any of these. */
    UNKNOWN
  }

  private final CallContext context;
  private final NativeFunction function;
  private final Effect effect;
  private final @Nullable Object[] arguments;
  private final ArrayHandle[] arrays;
  private final List<ObjectHandle> objects;

  public PackedCall(
      CallContext context, NativeFunction function, Effect effect, @Nullable Object[] arguments) {
    this.context = context;
    this.function = function;
    this.effect = effect;
    this.arguments = arguments;
    this.arrays = only(ArrayHandle.class).toArray(ArrayHandle[]::new);
    this.objects = only(ObjectHandle.class);
  }

  /** The result of making the call. */
  public @Nullable Object run() {
    context.owner.checkOpen();
    boolean keeps = effect == Effect.BUILDS || effect == Effect.UNKNOWN;
    boolean queues = effect == Effect.OPERATES || effect == Effect.UNKNOWN;
    if (keeps || queues) {
      checkModes(queues);
    }
    if (keeps) {
      prepareToBeKept();
    }
    for (ArrayHandle array : arrays) {
      // A late error describes its inputs, which may be closed by then.
      array.layout();
    }
    Origin origin = new Origin(function.name, new Object[0], arrays, arrays.length);
    List<Handle> handles = only(Handle.class);
    int pinned = 0;
    Lock queueing = queues ? QueueLock.WRITE : QueueLock.READ;
    queueing.lock();
    try {
      for (; pinned < handles.size(); pinned++) {
        handles.get(pinned).pin();
      }
      if (queues) {
        Arrays.stream(arrays).forEach(Blocking::makePlain);
        Arrays.stream(arrays).forEach(Blocking::suspect);
      }
      Object result = invoke(queues, origin);
      if (result instanceof ArrayHandle array) {
        ArrayHandle owned = account(array, origin);
        context.owner.own(owned);
        return owned;
      } else if (result instanceof ObjectHandle object) {
        account(object, queues ? origin : null);
      } else if (queues
          && result instanceof Argument out
          && arguments[out.index()] instanceof ArrayHandle written) {
        written.origin = origin;
        written.noteWrite();
      }
      return result;
    } finally {
      queueing.unlock();
      while (pinned > 0) {
        handles.get(--pinned).unpin();
      }
    }
  }

  private void checkModes(boolean queues) {
    if (queues) {
      context.checkCallable(function.name);
    }
    if ((queues && context.trace() != null)
        || (context.isRecording() && Arrays.stream(arrays).anyMatch(ArrayHandle::needsGradient))) {
      throw new IllegalStateException(
          function.name
              + " is a packed function, which is neither traced nor recorded for gradients. Use an operator, or call it outside the trace or in paused().");
    }
  }

  private void prepareToBeKept() {
    if (effect == Effect.BUILDS && deepest() >= MAX_DEPTH) {
      throw new IllegalArgumentException("Containers can nest only " + MAX_DEPTH + " deep");
    }
    for (ArrayHandle array : arrays) {
      // A failure could not be followed through a container, so none gets into one.
      array.await();
      array.shared = true;
      Blocking.suspect(array);
    }
  }

  private @Nullable Object invoke(boolean queues, Origin origin) {
    Supplier<Optional<Object>> call = () -> Optional.ofNullable(function.invoke(arguments));
    try {
      return (queues ? Modes.queue(context.training, false, call) : OsThread.call(call))
          .orElse(null);
    } catch (MXNetException e) {
      throw origin.explain(e);
    }
  }

  private ArrayHandle account(ArrayHandle array, Origin origin) {
    ArrayHandle result = array;
    if (effect == Effect.READS) {
      // The container's copy still has the place in a recording that the original had.
      try {
        result = array.alias();
      } finally {
        array.close();
      }
    } else {
      result.origin = origin;
    }
    result.shared = effect != Effect.OPERATES;
    Blocking.suspect(result);
    return result;
  }

  private void account(ObjectHandle object, @Nullable Origin origin) {
    if (object.isBox()) {
      return;
    }
    object.depth = deepest() + (effect == Effect.LOOKS ? 0 : effect == Effect.READS ? -1 : 1);
    try {
      long given = only(Handle.class).stream().mapToLong(Handle::nativeBytes).sum();
      object.bytes =
          Math.min(
              MOST_BYTES,
              given + (origin != null && object.isAdt() ? awaitFields(object, origin) : 0));
    } catch (RuntimeException e) {
      object.close();
      throw e;
    }
  }

  /** Waits for the arrays that a function has computed into a list, and gives their size. */
  private static long awaitFields(ObjectHandle list, Origin origin) {
    long bytes = 0;
    long size = (Long) read("container._GetADTSize", list).orElseThrow();
    for (long i = 0; i < size; i++) {
      if (read("container._GetADTFields", list, i).orElse(null) instanceof Handle field) {
        try {
          if (field instanceof ArrayHandle array) {
            array.origin = origin;
            array.await();
          }
          bytes += field.nativeBytes();
        } finally {
          field.close();
        }
      }
    }
    return bytes;
  }

  private static Optional<Object> read(String name, Object... arguments) {
    NativeFunction reader = NativeFunction.find(name).orElseThrow();
    return OsThread.call(() -> Optional.ofNullable(reader.invoke(arguments)));
  }

  private int deepest() {
    return objects.stream().mapToInt(object -> object.depth).max().orElse(0);
  }

  private <T> List<T> only(Class<T> type) {
    return Arrays.stream(arguments).filter(type::isInstance).map(type::cast).toList();
  }
}
