package dev.typedmx.internal.edge;

import dev.typedmx.MXNetException;
import dev.typedmx.NDArray;
import dev.typedmx.Scope;
import dev.typedmx.internal.call.Blocking;
import dev.typedmx.internal.call.QueueLock;
import dev.typedmx.internal.grad.Autograd;
import dev.typedmx.internal.memory.ArrayHandle;
import dev.typedmx.internal.memory.ArrayValues;
import dev.typedmx.internal.memory.Owner;
import dev.typedmx.internal.memory.Revision;
import dev.typedmx.internal.value.Elements;
import dev.typedmx.internal.value.Layout;
import java.lang.ref.Reference;
import java.util.List;
import java.util.function.Consumer;

/** What the API may ask of an array, and users may not. */
public final class NDArrays {
  private NDArrays() {}

  /** A new dense array, each of whose elements the filler writes. */
  public static NDArray create(Scope scope, Layout layout, Consumer<Elements> filler) {
    return of(scope, ArrayHandle.create(layout, filler));
  }

  /** A new array over memory that was filled apart from any scope. */
  public static NDArray of(Scope scope, ArrayHandle filled) {
    return Door.get().array(scope, filled);
  }

  /** Waits for an array. Its memory lasts while it is reachable and open. */
  public static ArrayHandle computed(NDArray array) {
    ArrayHandle handle = handle(array);
    handle.await();
    return handle;
  }

  public static void await(NDArray array) {
    handle(array).await();
  }

  /** Waits for every array, so that no error is left unread, and throws the first. */
  public static List<NDArray> awaitAll(List<NDArray> arrays) {
    MXNetException failure = null;
    for (NDArray array : arrays) {
      try {
        await(array);
      } catch (MXNetException e) {
        failure = failure == null ? e : failure;
      }
    }
    if (failure != null) {
      throw failure;
    }
    return arrays;
  }

  /** Unlike a read of the shape, this leaves a trace free to serve other extents. */
  public static Layout layout(NDArray array) {
    return handle(array).layout();
  }

  /** Whether it has values, which one that is being traced has not. */
  public static boolean hasValues(NDArray array) {
    return handle(array).trace == null;
  }

  /** The least and the greatest value, both NaN if one is; or nothing for an empty array. */
  public static double[] range(NDArray array) {
    return ArrayValues.range(handle(array));
  }

  /**
   * Waits for an array, and tells whether all its elements are sure to be finite. It is false where
   * that would take an operator to find out, and for a traced or failed array.
   */
  public static boolean isKnownFinite(NDArray array) {
    ArrayHandle handle = handle(array);
    long size = handle.layout().shape().size();
    if (handle.trace != null || size == 0) {
      return false;
    }
    handle.settle();
    QueueLock.READ.lock();
    try {
      return handle.testInPlace(elements -> elements.areFinite(size));
    } catch (MXNetException failed) {
      return false;
    } finally {
      QueueLock.READ.unlock();
      Reference.reachabilityFence(array);
    }
  }

  public static boolean isFeatureMaps(NDArray array) {
    return Blocking.isFeatureMaps(handle(array));
  }

  public static Revision revision(NDArray array) {
    return Revision.of(handle(array));
  }

  public static void giveTo(Owner owner, NDArray array) {
    owner.own(handle(array), array);
  }

  /** Whether a gradient would flow back to it from a recorded call. */
  public static boolean needsGradient(NDArray array) {
    return handle(array).needsGradient();
  }

  public static void refuseGradient(NDArray result, String reason) {
    Autograd.refuse(handle(result), reason);
  }

  public static void noteStatistic(NDArray array) {
    Autograd.noteStatistic(handle(array));
  }

  public static void restate(Scope paused, NDArray copy, NDArray values) {
    Autograd.restate(Door.get().context(paused), handle(copy), handle(values));
  }

  private static ArrayHandle handle(NDArray array) {
    return Door.get().handle(array);
  }
}
