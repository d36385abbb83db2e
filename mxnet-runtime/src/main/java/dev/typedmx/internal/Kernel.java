package dev.typedmx.internal;

/** Something native that an {@link Invocation} can queue: an operator, or a graph of them. */
interface Kernel {
  /**
   * Queues the call on this OS thread, which is in the right modes.
   *
   * @param operands the pinned inputs, then any arrays to write the outputs into
   * @param parameters keys and values in turn, up to the first null
   * @return the new arrays: none if outputs were given
   */
  long[] invoke(ArrayHandle[] operands, int inputCount, boolean hasOut, Object[] parameters);

  /** Whether its gradient is right only in the mode, training or not, in which it ran. */
  boolean dependsOnMode();
}
