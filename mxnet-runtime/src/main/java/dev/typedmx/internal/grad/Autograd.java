package dev.typedmx.internal.grad;

import static dev.typedmx.internal.c.Errors.check;

import dev.typedmx.internal.c.EngineApi;
import dev.typedmx.internal.c.OsThread;
import dev.typedmx.internal.call.CallContext;
import dev.typedmx.internal.call.Chore;
import dev.typedmx.internal.call.Invocation;
import dev.typedmx.internal.memory.ArrayHandle;
import dev.typedmx.internal.memory.Owner;
import dev.typedmx.internal.value.Layout;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Variables, and what Java knows of the library's recorded graph.
 *
 * <p>The library writes its graph into the handles that it is given, even those of constants, and a
 * backward pass erases it there for every other graph that shares them. So it is given aliases of
 * variables and constants, and {@link Node}s say which arrays are part of a graph.
 */
public final class Autograd {
  private static final int WRITE = 1;

  private Autograd() {}

  /**
   * Gives an array a new gradient of zeros, in place of any that it has.
   *
   * @param array a floating-point array that is no result of a recorded call
   * @param add whether backward passes add to the gradient, or overwrite it
   * @param front makes the Java object through which the gradient is used
   */
  public static void attach(ArrayHandle array, boolean add, Function<ArrayHandle, Object> front) {
    Layout layout = array.layout();
    if (!layout.dtype().isFloatingPoint()) {
      throw new IllegalArgumentException(
          "Only a floating-point array can have a gradient, and this is " + layout);
    }
    Owner parts = new Owner(false);
    array.pin();
    Node.GRAPH.lock();
    try {
      Node old = Node.of(array);
      if (old != null && old.madeBy != null && old.isLive()) {
        throw new IllegalStateException(
            "This array is a result of recorded calls, and a gradient of its own would cut it off"
                + " from them. Attach one to a copy made in paused().");
      }
      ArrayHandle zeros = ArrayHandle.zeros(layout);
      zeros.node = new Node(zeros, null, null);
      parts.own(zeros);
      ArrayHandle alias = array.alias();
      parts.own(alias);
      ArrayHandle increment = add ? ArrayHandle.zeros(layout) : null;
      if (increment != null) {
        parts.own(increment);
      }
      mark(alias, increment != null ? increment : zeros);
      detach(array);
      array.node =
          new Node(
              array, new Node.Variable(alias, front.apply(zeros), zeros, increment, parts), null);
    } catch (RuntimeException | Error e) {
      parts.close();
      throw e;
    } finally {
      Node.GRAPH.unlock();
      array.unpin();
    }
  }

  /** Closes an array's gradient, if it has one, and makes the array a constant. */
  public static void detach(ArrayHandle array) {
    Node.GRAPH.lock();
    try {
      Node node = Node.of(array);
      if (node != null && node.variable != null) {
        node.dropped = true;
        node.release();
      }
    } finally {
      Node.GRAPH.unlock();
    }
  }

  /** The Java object of an array's gradient, or null if it has none. */
  public static @Nullable Object gradient(ArrayHandle array) {
    Node node = Node.of(array);
    return node == null || node.variable == null || node.dropped ? null : node.variable.front();
  }

  /** Makes a backward pass refuse the call that made an array. That may not have been recorded. */
  public static void refuse(ArrayHandle result, String reason) {
    Node node = Node.of(result);
    if (node != null && node.madeBy != null) {
      node.madeBy.refusal = reason;
    }
  }

  /**
   * Notes that a variable is a moving statistic. Calls then take it for a constant, so an
   * optimizer's weight decay leaves it alone.
   */
  public static void noteStatistic(ArrayHandle array) {
    Node node = Node.of(array);
    if (node != null) {
      node.statistic = true;
    }
  }

  /**
   * Gives a recorded copy other values. Its gradient still flows back as if it had its own, but
   * only that of the first order. The copy is a new result of a call whose backward pass reads no
   * array.
   */
  public static void restate(CallContext paused, ArrayHandle copy, ArrayHandle values) {
    Node node = Node.of(copy);
    if (node != null && node.madeBy != null) {
      node.madeBy.firstOrder = true;
    }
    int writes = copy.writes;
    Invocation.run(paused, Chore.COPY_INTO, values, copy);
    copy.writes = writes;
  }

  private static void mark(ArrayHandle variable, ArrayHandle gradient) {
    ArrayHandle target = gradient.alias();
    try {
      long[] variables = {variable.address};
      long[] gradients = {target.address};
      OsThread.run(
          () ->
              check(EngineApi.MXAutogradMarkVariables(1, variables, new int[] {WRITE}, gradients)));
    } finally {
      target.close();
    }
  }
}
