package dev.typedmx.internal.call;

import dev.typedmx.Device;
import dev.typedmx.internal.memory.ArrayHandle;
import dev.typedmx.internal.memory.Owner;
import dev.typedmx.internal.memory.Surplus;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** How the calls of one scope run: who owns their results, on which device, and in which modes. */
public final class CallContext {
  public final Owner owner;
  public final Device device;
  public final boolean training;

  /** Whether the calls here, and in later children, skip the checks on values. */
  public volatile boolean trusting;

  /** Whether it runs the steps of one call on its parent, and is no scope of a program's own. */
  public volatile boolean standsIn;

  private final @Nullable CallContext parent;
  private final long opened = Surplus.mark();
  private volatile ArrayHandle.@Nullable Tracer trace;

  private volatile boolean recording;

  // How many recording or tracing descendants each thread has open.
  private volatile @Nullable Map<Thread, Integer> watchers;

  /** That of a scope with no parent. */
  public CallContext(Device device, boolean collected) {
    this.owner = new Owner(collected);
    this.device = device;
    this.training = false;
    this.parent = null;
  }

  /** That of a scope which closes with its parent at the latest, and starts in its modes. */
  public CallContext(CallContext parent, Device device, boolean training) {
    this.owner = parent.owner.child();
    this.device = device;
    this.training = training;
    this.parent = parent;
    this.trace = parent.trace;
    this.trusting = parent.trusting;
    this.recording = parent.recording;
    this.standsIn = true;
  }

  /** Frees all that the scope owns. */
  public void close() {
    if (!owner.isClosed()) {
      owner.close();
      Surplus.releaseIfNewSince(opened);
    }
  }

  /** Starts or stops the recording of gradients, here and in later children. */
  public void record(boolean on) {
    if (on && trace != null) {
      throw new IllegalStateException("Gradients cannot be recorded while tracing");
    }
    recording = on;
    if (on) {
      watch();
    }
  }

  public boolean isRecording() {
    return recording;
  }

  /** Sends the calls here, and in later children, to a trace. */
  public void traceInto(ArrayHandle.Tracer tracer) {
    trace = tracer;
    watch();
  }

  public ArrayHandle.@Nullable Tracer trace() {
    return trace;
  }

  /** Refuses a call if this is closed, or a descendant should get it. */
  public void checkCallable(String operator) {
    owner.checkOpen();
    for (CallContext at = this; at != null; at = at.standsIn ? at.parent : null) {
      Map<Thread, Integer> counts = at.watchers;
      if (counts != null && counts.containsKey(Thread.currentThread())) {
        throw new IllegalStateException(
            operator
                + " was called on a scope while this thread has a recording or tracing scope open inside it, which would miss the call. Call it on that scope, or on its paused().");
      }
    }
  }

  /** Until this closes, has the ancestors refuse this thread's calls, which it would miss. */
  private void watch() {
    Thread opener = Thread.currentThread();
    for (CallContext above = parent; above != null; above = above.parent) {
      if (trace != null || !above.recording) {
        Map<Thread, Integer> counts = above.watchers();
        counts.merge(opener, 1, Integer::sum);
        owner.whenClosed(
            () -> counts.computeIfPresent(opener, (thread, n) -> n == 1 ? null : n - 1));
      }
    }
  }

  private synchronized Map<Thread, Integer> watchers() {
    if (watchers == null) {
      watchers = new ConcurrentHashMap<>();
    }
    return watchers;
  }
}
