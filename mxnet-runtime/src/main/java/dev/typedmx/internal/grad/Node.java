package dev.typedmx.internal.grad;

import dev.typedmx.internal.memory.ArrayHandle;
import dev.typedmx.internal.memory.Owner;
import dev.typedmx.internal.value.Layout;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** An array that recorded calls have used or made. With neither of the two parts, a constant. */
final class Node implements ArrayHandle.Recorded {
  /** Held while the library's graph or ours is read or changed; neither is safe for threads. */
  static final Lock GRAPH = new ReentrantLock();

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

  /**
   * An array whose gradient is wanted.
   *
   * @param alias the handle that the library has marked
   * @param front the Java object through which the gradient is used
   * @param increment what a pass writes, if that is then added to the gradient: many backward
   *     kernels overwrite when they are asked to add
   * @param parts owns all of these
   */
  record Variable(
      ArrayHandle alias,
      Object front,
      ArrayHandle gradient,
      @Nullable ArrayHandle increment,
      Owner parts) {}

  static @Nullable Node of(ArrayHandle array) {
    return (Node) array.node;
  }

  /** Whether calls on this array are recorded. */
  boolean isLive() {
    return madeBy != null ? !madeBy.freed : variable != null && !dropped && !statistic;
  }

  /**
   * Whether a gradient flows into this array. Integers, empty arrays and the results of flat calls
   * get none, not even zeros, which an infinite slope further back would turn into NaN.
   */
  @Override
  public boolean isSloped() {
    return isLive() && (madeBy == null || madeBy.sloped) && holdsReals(array.layout());
  }

  private static boolean holdsReals(Layout layout) {
    return layout.dtype().isFloatingPoint() && layout.shape().size() > 0;
  }

  @Override
  public void release() {
    if (variable != null) {
      variable.parts().close();
    }
  }
}
