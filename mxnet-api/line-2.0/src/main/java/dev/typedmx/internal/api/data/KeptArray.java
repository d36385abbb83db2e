package dev.typedmx.internal.api.data;

import dev.typedmx.internal.memory.ArrayHandle;
import dev.typedmx.internal.memory.Handle;
import dev.typedmx.internal.value.Elements;
import java.util.function.Function;

/** A dense array's memory, which can still be read after the array is closed. */
final class KeptArray {
  private final ArrayHandle array;
  private final ArrayHandle alias;
  // Guarded by this.
  private boolean succeeded;

  /** Keeps an array's memory until {@link #handle} is closed. */
  KeptArray(ArrayHandle array) {
    this.array = array;
    array.pin();
    try {
      alias = array.alias();
    } finally {
      array.unpin();
    }
  }

  /** What keeps the memory, which has no owner yet. */
  Handle handle() {
    return alias;
  }

  /** Reads the elements as they are now, like {@link ArrayHandle#read}. */
  <T> T read(Function<Elements, T> reader) {
    // Only the array's own handle knows when there is nothing to wait for.
    if (!array.isClosed()) {
      try {
        return array.read(reader);
      } catch (IllegalStateException e) {
        if (!array.isClosed()) {
          throw e;
        }
      }
    }
    synchronized (this) {
      if (!succeeded) {
        alias.succeed(array);
        succeeded = true;
      }
    }
    return alias.read(reader);
  }
}
