package dev.typedmx.internal.call;

import dev.typedmx.internal.memory.ArrayHandle;

/** Something native that an {@code Invocation} can queue: an operator, or a graph of them. */
public interface Kernel {
  /**
   * Queues the call on this OS thread, which is in the right modes.
   *
   * @param operands the pinned inputs, then any arrays to write the outputs into
   * @param parameters keys and values in turn; a value is a String or a {@code Real}
   * @return the new arrays: none if outputs were given
   */
  long[] invoke(ArrayHandle[] operands, int inputCount, Object[] parameters);
}
