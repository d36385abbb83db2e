package dev.typedmx.internal;

import static dev.typedmx.internal.Errors.check;

import dev.typedmx.NDArray;
import dev.typedmx.Scope;
import dev.typedmx.internal.value.Elements;
import dev.typedmx.internal.value.Layout;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * Variables, and what Java knows of the library's recorded graph.
 *
 * <p>The library writes its graph into the handles that it is given, even those of constants, and a
 * backward pass erases it there for every other graph that shares them. So it is given aliases of
 * variables and constants, and {@link Node}s say which arrays are part of a graph.
 */
public final class Autograd {
  /** Held while the library's graph or ours is read or changed; neither is safe for threads. */
  static final Lock GRAPH = new ReentrantLock();

  private static final int WRITE = 1;

  static {
    Libmxnet.bind(Autograd.class);
  }

  private Autograd() {}

  /** An array that recorded calls have used or made. With neither of the two parts, a constant. */
  static final class Node {
    final ArrayHandle array;
    final @Nullable Variable variable;
    final @Nullable Recording madeBy;

    /** Whether the gradient was taken away. */
    volatile boolean dropped;

    /** Whether a layer updates the array itself, so that no pass has a gradient for it. */
    volatile boolean statistic;

    Node(ArrayHandle array, @Nullable Variable variable, @Nullable Recording madeBy) {
      this.array = array;
      this.variable = variable;
      this.madeBy = madeBy;
    }

    /** Whether calls on this array are recorded. */
    boolean isLive() {
      return madeBy != null ? !madeBy.freed : variable != null && !dropped && !statistic;
    }

    /**
     * Whether a gradient flows into this array. Integers, empty arrays and the results of flat
     * calls get none, not even zeros, which an infinite slope further back would turn into NaN.
     */
    boolean isSloped() {
      return isLive() && (madeBy == null || madeBy.sloped) && holdsReals(array.layout());
    }

    private static boolean holdsReals(Layout layout) {
      return layout.dtype().isFloatingPoint() && layout.shape().size() > 0;
    }

    /** Frees what the array owns, as it is freed itself. */
    void release() {
      if (variable != null) {
        variable.parts.close();
      }
    }
  }

  /**
   * An array whose gradient is wanted.
   *
   * @param alias the handle that the library has marked
   * @param increment what a pass writes, if that is then added to the gradient: many backward
   *     kernels overwrite when they are asked to add
   * @param parts owns all of these
   */
  record Variable(
      ArrayHandle alias,
      NDArray gradient,
      ArrayHandle gradientHandle,
      @Nullable ArrayHandle increment,
      Owner parts) {}

  /**
   * Gives an array a new gradient of zeros, in place of any that it has.
   *
   * @param array a floating-point array that is no result of a recorded call
   * @param add whether backward passes add to the gradient, or overwrite it
   */
  public static void attach(ArrayHandle array, boolean add) {
    Layout layout = array.layout();
    if (!layout.dtype().isFloatingPoint()) {
      throw new IllegalArgumentException(
          "Only a floating-point array can have a gradient, and this is " + layout);
    }
    Owner parts = new Owner(false);
    array.pin();
    GRAPH.lock();
    try {
      Node old = array.node;
      if (old != null && old.madeBy != null && old.isLive()) {
        throw new IllegalStateException(
            "This array is a result of recorded calls, and a gradient of its own would cut it off"
                + " from them. Attach one to a copy made in paused().");
      }
      ArrayHandle zeros = zeros(layout);
      zeros.node = new Node(zeros, null, null);
      NDArray gradient = Bridge.get().array(parts, zeros);
      ArrayHandle alias = alias(array);
      parts.own(alias, alias);
      ArrayHandle increment = add ? zeros(layout) : null;
      if (increment != null) {
        parts.own(increment, increment);
      }
      mark(alias, increment != null ? increment : zeros);
      detach(array);
      array.node = new Node(array, new Variable(alias, gradient, zeros, increment, parts), null);
    } catch (RuntimeException | Error e) {
      parts.close();
      throw e;
    } finally {
      GRAPH.unlock();
      array.unpin();
    }
  }

  /**
   * Closes an array's gradient, if it has one, and makes the array a constant.
   *
   * @param array the array
   */
  public static void detach(ArrayHandle array) {
    GRAPH.lock();
    try {
      Node node = array.node;
      if (node != null && node.variable != null) {
        node.dropped = true;
        node.release();
      }
    } finally {
      GRAPH.unlock();
    }
  }

  /**
   * {@return an array's gradient, or null if it has none}
   *
   * @param array the array
   */
  public static @Nullable NDArray gradient(ArrayHandle array) {
    Node node = array.node;
    return node == null || node.variable == null || node.dropped ? null : node.variable.gradient;
  }

  /**
   * {@return whether a gradient would flow back to this array from a recorded call}
   *
   * @param array the array
   */
  public static boolean needsGradient(ArrayHandle array) {
    Node node = array.node;
    return node != null && node.isSloped();
  }

  static boolean isLive(ArrayHandle array) {
    Node node = array.node;
    return node != null && node.isLive();
  }

  /**
   * Makes a backward pass refuse the call that made an array.
   *
   * @param result a result of a call, which may not have been recorded
   * @param reason the message
   */
  public static void refuse(ArrayHandle result, String reason) {
    Node node = result.node;
    if (node != null && node.madeBy != null) {
      node.madeBy.refusal = reason;
    }
  }

  /**
   * Notes that a variable is a moving statistic. Calls then take it for a constant, so an
   * optimizer's weight decay leaves it alone.
   *
   * @param array the array
   */
  public static void noteStatistic(ArrayHandle array) {
    Node node = array.node;
    if (node != null) {
      node.statistic = true;
    }
  }

  /**
   * Gives a recorded copy other values. Its gradient still flows back as if it had its own, but
   * only that of the first order.
   *
   * @param paused a scope that does not record
   * @param copy a new result of a call whose backward pass reads no array
   * @param values an array of the same layout
   */
  public static void restate(Scope paused, ArrayHandle copy, ArrayHandle values) {
    Node node = copy.node;
    if (node != null && node.madeBy != null) {
      node.madeBy.firstOrder = true;
    }
    int writes = copy.writes;
    ArrayHandle[] operands = {values, copy};
    Invocation.run(paused, Callee.named("_copyto"), operands, 1, true, new Object[0]);
    copy.writes = writes;
  }

  /** Another handle to a pinned array's memory, which is part of no graph and has no owner. */
  static ArrayHandle alias(ArrayHandle array) {
    long[] alias = {0};
    OsThread.run(() -> check(MXNDArrayDetach(array.address, alias)));
    return new ArrayHandle(alias[0], null);
  }

  private static void mark(ArrayHandle variable, ArrayHandle gradient) {
    ArrayHandle target = alias(gradient);
    try {
      long[] variables = {variable.address};
      long[] gradients = {target.address};
      OsThread.run(
          () -> check(MXAutogradMarkVariables(1, variables, new int[] {WRITE}, gradients)));
    } finally {
      target.close();
    }
  }

  static ArrayHandle zeros(Layout like) {
    return ArrayHandle.create(
        Layout.dense(like.shape(), like.dtype(), like.device()), Elements::clear);
  }

  private static native int MXNDArrayDetach(long array, long[] out);

  private static native int MXAutogradMarkVariables(
      int count, long[] variables, int[] requests, long[] gradients);
}
