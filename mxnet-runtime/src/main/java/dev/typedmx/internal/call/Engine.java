package dev.typedmx.internal.call;

import static dev.typedmx.internal.c.Errors.check;

import dev.typedmx.MXNetException;
import dev.typedmx.internal.c.EngineApi;
import dev.typedmx.internal.c.Libmxnet;
import dev.typedmx.internal.c.OsThread;
import dev.typedmx.internal.memory.ArrayHandle;
import dev.typedmx.internal.memory.Owner;
import dev.typedmx.internal.repair.Quarantine;
import java.util.function.Supplier;

/** Waits for the library's whole queue of work. */
public final class Engine {
  private Engine() {}

  /**
   * Waits for all queued work. Errors stay with their arrays. The owner hears of a new failure
   * among its own arrays, its ancestors' and its descendants'.
   */
  public static void waitAll(Owner asking) {
    alone(() -> true);
    for (ArrayHandle array : Owner.allArrays()) {

      Owner owner = array.owner();
      if (array.origin instanceof Origin origin
          && origin.hasUnreportedFailure()
          && owner != null
          && (owner.isWithin(asking) || asking.isWithin(owner))) {
        origin.throwIfFailed();
      }
    }
    Orphans.throwIfAny(asking);
  }

  /** Runs work while the engine is idle and nothing can be queued. No error is lost. */
  public static <T> T alone(Supplier<T> work) {
    // Most of the waiting happens here, while other threads can still queue work.
    Owner.allArrays().forEach(ArrayHandle::settle);
    QueueLock.WRITE.lock();
    try {
      Owner.allArrays().forEach(ArrayHandle::settle);
      try {
        OsThread.run(() -> check(EngineApi.MXNDArrayWaitAll()));
      } catch (MXNetException e) {
        Orphans.keep(e, null);
      }
      Quarantine quarantine = Libmxnet.quarantine();
      if (quarantine != null) {
        OsThread.call(quarantine::takeUnheard).forEach(Orphans::keep);
      }
      return work.get();
    } finally {
      QueueLock.WRITE.unlock();
    }
  }
}
