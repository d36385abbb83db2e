package dev.typedmx.internal.call;

import dev.typedmx.MXNetException;
import dev.typedmx.internal.c.OsThread;
import dev.typedmx.internal.memory.ArrayHandle;
import dev.typedmx.internal.memory.Owner;
import dev.typedmx.internal.memory.Results;
import dev.typedmx.spi.Trait;
import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** Runs an operator on arrays: pins them, queues the call and records what it wrote. */
public final class Invocation {
  private Invocation() {}

  /** Queues a chore that is not recorded. Any operands after the first are its outputs. */
  public static Results run(CallContext context, Chore chore, ArrayHandle... operands) {
    Callee callee = Callee.named(chore.operatorName());
    return run(context, callee, chore.operator(), operands, 1, new Object[0], null);
  }

  /**
   * Queues a call in a context that is not tracing, which then owns the results. The other
   * arguments are those of {@link Kernel#invoke}. There is a recorder only if the call has a
   * gradient to pass on.
   */
  public static Results run(
      CallContext context,
      Callee callee,
      Kernel kernel,
      ArrayHandle[] operands,
      int inputCount,
      Object[] parameters,
      @Nullable Recorder recorder) {
    Owner owner = context.owner;
    String name = callee.name();
    IntPredicate writes = callee.writes();
    context.checkCallable(name);
    for (ArrayHandle operand : operands) {
      // A late error describes its inputs, which may be closed by then.
      operand.layout();
    }
    boolean graph = !(kernel instanceof NativeOperator);
    Orphans.noteCall(graph ? Orphans.GRAPH : name, owner);
    boolean modal = callee.has(Trait.READS_MODE);
    if (graph || modal) {
      spareStatistics(operands, inputCount, graph ? position -> true : writes);
    }
    Origin origin = new Origin(name, parameters, operands, inputCount);
    boolean recorded = recorder != null;
    boolean training =
        (context.training && !callee.has(Trait.IGNORES_TRAINING))
            || (recorded && callee.has(Trait.RECORDS_IN_TRAINING));
    // Outside training, moving statistics owe nothing to the call, and must not fail with it.
    boolean updates = training || !modal;
    int pinned = 0;
    boolean overwrites = inputCount < operands.length;
    for (int i = 0; i < inputCount && !overwrites; i++) {
      overwrites = writes.test(i);
    }
    if (!overwrites) {
      QueueLock.READ.lock();
      overwrites = Blocking.isNeeded(callee, training, recorded, operands, parameters);
      if (overwrites) {
        QueueLock.READ.unlock();
      }
    }
    if (overwrites) {
      QueueLock.WRITE.lock();
    }
    try {
      for (; pinned < operands.length; pinned++) {
        operands[pinned].pin();
      }
      if (overwrites) {
        Blocking.prepare(callee, training, recorded, operands, inputCount, parameters);
      }
      long[] addresses;
      try {
        addresses =
            recorder != null
                ? recorder.invoke(kernel, training, operands, inputCount, parameters)
                : queue(callee, kernel, training, operands, inputCount, parameters);
      } catch (MXNetException e) {
        throw origin.explain(e);
      }
      for (int i = 0; i < operands.length; i++) {
        if (i >= inputCount || (updates && writes.test(i))) {
          operands[i].origin = origin;
        }
        if (i >= inputCount) {
          operands[i].noteWrite();
        }
      }
      // Under the lock, so that a wait for everything finds them.
      Results results = own(owner, addresses, origin);
      Blocking.markResult(callee, operands, inputCount, results);
      if (recorder != null) {
        recorder.produced(results.handles(), operands, inputCount);
      }
      return results;
    } finally {
      (overwrites ? QueueLock.WRITE : QueueLock.READ).unlock();
      while (pinned > 0) {
        operands[--pinned].unpin();
      }
    }
  }

  /** Spares the inputs that may be a batch normalization's moving statistics: the vectors. */
  private static void spareStatistics(
      ArrayHandle[] operands, int inputCount, IntPredicate written) {
    for (int i = 0; i < inputCount; i++) {
      if (written.test(i) && operands[i].layout().shape().ndim() == 1) {
        operands[i].spare();
      }
    }
  }

  private static long[] queue(
      Callee callee,
      Kernel kernel,
      boolean training,
      ArrayHandle[] operands,
      int inputCount,
      Object[] parameters) {
    if (!training && kernel instanceof NativeOperator operator && OsThread.isIndependent()) {
      return operator.invokeDirectly(callee.packed(), operands, inputCount, parameters);
    }
    return Modes.queue(training, false, () -> kernel.invoke(operands, inputCount, parameters));
  }

  private static Results own(Owner owner, long[] addresses, Origin origin) {
    if (addresses.length != 1) {
      List<ArrayHandle> arrays = owner.ownArrays(addresses, origin);
      return () -> arrays;
    }
    ArrayHandle array = new ArrayHandle(addresses[0], origin);
    owner.own(array);
    return array;
  }
}
