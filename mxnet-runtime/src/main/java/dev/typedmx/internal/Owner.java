package dev.typedmx.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** What a scope owns: native handles and child scopes. Closing it closes them, newest first. */
public final class Owner extends Owned {
  /** Owns what is made without a scope, such as a deserialized array. */
  public static final Owner COLLECTOR = new Owner(true);

  // Empty owners are left out, so a collector-managed scope that nobody closes can itself go.
  private static final Set<Owner> OCCUPIED = ConcurrentHashMap.newKeySet();

  /** What records the calls of this owner's scope, if anything does. */
  volatile @Nullable Trace trace;

  private final boolean collected;
  private volatile boolean trusting;
  private volatile boolean recording;
  // Until told otherwise, a child runs the steps of one call on its parent.
  private volatile boolean standsIn;
  // How many recording or tracing descendants each thread has open.
  private volatile @Nullable Map<Thread, Integer> watchers;
  private @Nullable Owned newest;

  /**
   * Makes an owner that has no parent.
   *
   * @param collected whether a handle is also closed once its Java object is unreachable
   */
  public Owner(boolean collected) {
    this.collected = collected;
  }

  /** {@return a new owner that closes with this one at the latest} */
  public Owner child() {
    Owner child = new Owner(false);
    child.trace = trace;
    child.trusting = trusting;
    child.recording = recording;
    child.standsIn = true;
    child.moveTo(this);
    return child;
  }

  /** Has the calls of this owner's scope, and of later children, skip the checks on values. */
  public void trust() {
    trusting = true;
  }

  /** Makes this the owner of a program's own scope, whose calls are not taken for its parent's. */
  public void standAlone() {
    standsIn = false;
  }

  /**
   * Starts or stops the recording of gradients, here and in later children.
   *
   * @param on whether calls are recorded
   */
  public void record(boolean on) {
    if (on && trace != null) {
      throw new IllegalStateException("Gradients cannot be recorded while tracing");
    }
    recording = on;
    if (on) {
      watch();
    }
  }

  /** {@return whether calls are recorded for their gradients} */
  public boolean isRecording() {
    return recording;
  }

  /** Until this closes, has the ancestors refuse this thread's calls, which it would miss. */
  void watch() {
    Thread opener = Thread.currentThread();
    for (Owner above = owner(); above != null; above = above.owner()) {
      Owner ancestor = above;
      if (trace != null || !ancestor.recording) {
        Map<Thread, Integer> counts = ancestor.watchers();
        counts.merge(opener, 1, Integer::sum);
        whenClosed(() -> counts.computeIfPresent(opener, (thread, n) -> n == 1 ? null : n - 1));
      }
    }
  }

  /**
   * Throws {@link IllegalStateException} if this is closed, or a descendant should get the call.
   *
   * @param operator what is called, for the message
   */
  public void checkCallable(String operator) {
    checkOpen();
    for (Owner owner = this; owner != null; owner = owner.standsIn ? owner.owner() : null) {
      Map<Thread, Integer> counts = owner.watchers;
      if (counts != null && counts.containsKey(Thread.currentThread())) {
        throw new IllegalStateException(
            operator
                + " was called on a scope while this thread has a recording or tracing scope open inside it, which would miss the call. Call it on that scope, or on its paused().");
      }
    }
  }

  /** {@return whether calls skip the checks on values} */
  public boolean isTrusting() {
    return trusting;
  }

  /**
   * Takes a handle, new or from another owner. If this owner is closed, it closes the handle and
   * throws.
   *
   * @param handle the handle, which must not refer to {@code user}
   * @param user the Java object through which the handle is used
   */
  public void own(Handle handle, Object user) {
    handle.moveTo(this);
    if (collected) {
      Collector.track(handle, user);
    }
  }

  /**
   * Runs an action as this closes, after all that is added later has been closed.
   *
   * @param action must not throw
   */
  public void whenClosed(Runnable action) {
    new Owned() {
      @Override
      void onClose() {
        action.run();
      }
    }.moveTo(this);
  }

  /**
   * {@return whether a handle belongs to this owner or to a descendant of it}
   *
   * @param handle the handle
   */
  public boolean holds(Handle handle) {
    Owner holder = handle.owner();
    return holder != null && holder.isWithin(this);
  }

  /** Throws {@link IllegalStateException} if this is closed. */
  public void checkOpen() {
    if (isClosed()) {
      throw closedScope();
    }
  }

  static IllegalStateException closedScope() {
    return new IllegalStateException("The scope is closed");
  }

  /** The open arrays of every owner. */
  static List<ArrayHandle> allArrays() {
    List<ArrayHandle> arrays = new ArrayList<>();
    for (Owner owner : OCCUPIED) {
      synchronized (owner) {
        for (Owned owned = owner.newest; owned != null; owned = owned.next) {
          if (owned instanceof ArrayHandle array) {
            arrays.add(array);
          }
        }
      }
    }
    return arrays;
  }

  /** Whether this is the other owner or a descendant of it. */
  boolean isWithin(Owner other) {
    for (Owner owner = this; owner != null; owner = owner.owner()) {
      if (owner == other) {
        return true;
      }
    }
    return false;
  }

  synchronized boolean link(Owned owned) {
    if (isClosed()) {
      return false;
    }
    if (newest == null) {
      OCCUPIED.add(this);
    } else {
      newest.previous = owned;
    }
    owned.next = newest;
    newest = owned;
    return true;
  }

  synchronized void unlink(Owned owned) {
    if (owned.previous == null) {
      newest = owned.next;
    } else {
      owned.previous.next = owned.next;
    }
    if (owned.next != null) {
      owned.next.previous = owned.previous;
    }
    owned.previous = null;
    owned.next = null;
    if (newest == null) {
      OCCUPIED.remove(this);
    }
  }

  private synchronized Map<Thread, Integer> watchers() {
    if (watchers == null) {
      watchers = new ConcurrentHashMap<>();
    }
    return watchers;
  }

  private synchronized @Nullable Owned newest() {
    return newest;
  }

  @Override
  void onClose() {
    for (Owned owned = newest(); owned != null; owned = newest()) {
      owned.closeFor(this);
    }
  }
}
