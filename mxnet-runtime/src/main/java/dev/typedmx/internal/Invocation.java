package dev.typedmx.internal;

import dev.typedmx.Item;
import dev.typedmx.Items;
import dev.typedmx.MXNetException;
import dev.typedmx.NDArray;
import dev.typedmx.Scope;
import dev.typedmx.internal.value.Real;
import dev.typedmx.spi.Trait;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.Lock;
import java.util.function.IntPredicate;

/** Runs an operator on arrays: pins them, queues the call and records what it wrote. */
public final class Invocation {
  private Invocation() {}

  /**
   * Queues a call.
   *
   * @param scope owns the results, and gives the modes
   * @param callee the operator
   * @param operands the inputs, then any arrays to write the outputs into
   * @param inputCount how many of them are inputs
   * @param hasOut whether outputs are given, even if they number none
   * @param parameters keys and values in turn; a value is a String or a {@link Real}
   * @return the new array, or {@link Items} of any other number: none if outputs were given
   */
  public static Item run(
      Scope scope,
      Callee callee,
      ArrayHandle[] operands,
      int inputCount,
      boolean hasOut,
      Object[] parameters) {
    Owner owner = Bridge.get().owner(scope);
    String name = callee.name();
    Trace trace = owner.trace;
    if (trace != null) {
      owner.checkCallable(name);
      NDArray[] traced = trace.record(scope, name, operands, hasOut, parameters);
      return traced.length == 1 ? traced[0] : new Items(List.of(traced));
    }
    return run(scope, callee, NativeOperator.find(name), operands, inputCount, hasOut, parameters);
  }

  /** Queues any kernel in the same way, in a scope that is not tracing. */
  static Item run(
      Scope scope,
      Callee callee,
      Kernel kernel,
      ArrayHandle[] operands,
      int inputCount,
      boolean hasOut,
      Object[] parameters) {
    Owner owner = Bridge.get().owner(scope);
    String name = callee.name();
    IntPredicate writes = callee.writes();
    owner.checkCallable(name);
    for (ArrayHandle operand : operands) {
      // A late error describes its inputs, which may be closed by then.
      operand.layout();
    }
    boolean graph = !(kernel instanceof NativeOperator);
    Orphans.noteCall(graph ? Orphans.GRAPH : name, owner);
    if (graph || kernel.dependsOnMode()) {
      // An operator takes them after its data, scale and shift.
      spareStatistics(operands, graph ? 0 : 3, inputCount);
    }
    Origin origin = new Origin(name, parameters, operands, inputCount);
    boolean recorded = owner.isRecording() && Recording.isNeeded(name, operands, inputCount);
    boolean training =
        (scope.isTraining() && !callee.has(Trait.IGNORES_TRAINING))
            || (recorded && callee.has(Trait.RECORDS_IN_TRAINING));
    // Outside training, moving statistics owe nothing to the call, and must not fail with it.
    boolean updates = training || !kernel.dependsOnMode();
    int pinned = 0;
    boolean overwrites = hasOut;
    for (int i = 0; i < inputCount && !overwrites; i++) {
      overwrites = writes.test(i);
    }
    Lock queueing = overwrites ? Engine.QUEUEING.writeLock() : Engine.QUEUEING.readLock();
    queueing.lock();
    if (!overwrites && Blocking.isNeeded(callee, training, recorded, operands, parameters)) {
      queueing.unlock();
      overwrites = true;
      queueing = Engine.QUEUEING.writeLock();
      queueing.lock();
    }
    try {
      for (; pinned < operands.length; pinned++) {
        operands[pinned].pin();
      }
      if (overwrites) {
        Blocking.prepare(callee, training, recorded, operands, inputCount, parameters);
      }
      Recording recording =
          recorded ? new Recording(callee, kernel.dependsOnMode() ? training : null) : null;
      long[] addresses;
      try {
        addresses =
            recording != null
                ? recording.invoke(kernel, training, operands, inputCount, hasOut, parameters)
                : queue(kernel, training, operands, inputCount, hasOut, parameters);
      } catch (MXNetException e) {
        throw origin.explain(e, Set.of());
      }
      for (int i = 0; i < operands.length; i++) {
        if (i >= inputCount || (updates && writes.test(i))) {
          operands[i].origin = origin;
        }
        if (i >= inputCount) {
          operands[i].noteWrite();
        }
      }
      Item results =
          addresses.length == 1
              ? Bridge.get().array(owner, new ArrayHandle(addresses[0], origin))
              : new Items(List.of(own(owner, addresses, origin)));
      Blocking.markResult(callee, operands, inputCount, results);
      if (recording != null) {
        recording.produced(results.arrays(), operands, inputCount);
      }
      return results;
    } finally {
      queueing.unlock();
      while (pinned > 0) {
        operands[--pinned].unpin();
      }
    }
  }

  /** Spares the inputs that may be a batch normalization's moving statistics: the vectors. */
  private static void spareStatistics(ArrayHandle[] operands, int first, int end) {
    for (int i = first; i < end; i++) {
      if (operands[i].layout().shape().ndim() == 1) {
        operands[i].spare();
      }
    }
  }

  private static long[] queue(
      Kernel kernel,
      boolean training,
      ArrayHandle[] operands,
      int inputCount,
      boolean hasOut,
      Object[] parameters) {
    if (!training && kernel instanceof NativeOperator operator && OsThread.isIndependent()) {
      return operator.invokeDirectly(operands, inputCount, hasOut, parameters);
    }
    return OsThread.queue(
        () ->
            Modes.call(
                training, false, () -> kernel.invoke(operands, inputCount, hasOut, parameters)));
  }

  static NDArray[] own(Owner owner, long[] addresses, Origin origin) {
    NDArray[] results = new NDArray[addresses.length];
    int next = 0;
    try {
      while (next < addresses.length) {
        int i = next++;
        results[i] = Bridge.get().array(owner, new ArrayHandle(addresses[i], origin));
      }
      return results;
    } finally {
      // Some are left only if another thread has closed the scope.
      while (next < addresses.length) {
        NativeArrays.MXNDArrayFree(addresses[next++]);
      }
    }
  }
}
