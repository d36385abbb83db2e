package dev.typedmx.internal.call;

import dev.typedmx.internal.memory.ArrayHandle;
import java.util.List;

/** Records one call of an {@code Invocation}, for its gradient. */
public interface Recorder {
  /** Stands in for {@link Kernel#invoke}, on the caller's thread. */
  long[] invoke(
      Kernel kernel, boolean training, ArrayHandle[] operands, int inputCount, Object[] parameters);

  /** Makes the new arrays, and any that were given as outputs, the results of the call. */
  void produced(List<ArrayHandle> results, ArrayHandle[] operands, int inputCount);
}
