package dev.typedmx.internal.memory;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** What a scope owns: native handles and child scopes. Closing it closes them, newest first. */
public final class Owner extends Owned {
  /** Owns what is made without a scope, such as a deserialized array. */
  public static final Owner COLLECTOR = new Owner(true);

  // Empty owners are left out, so a collector-managed scope that nobody closes can itself go.
  private static final Set<Owner> OCCUPIED = ConcurrentHashMap.newKeySet();

  private final boolean collected;
  private @Nullable Owned newest;

  /** If collected, a handle is also closed once its Java object is unreachable. */
  public Owner(boolean collected) {
    this.collected = collected;
    // Were it first asked for under the lock, the JVM would allocate a monitor for every owner.
    int unused = System.identityHashCode(this);
  }

  /** A new owner that closes with this one at the latest. */
  public Owner child() {
    Owner child = new Owner(false);
    child.moveTo(this);
    return child;
  }

  /**
   * Takes a handle, new or from another owner. If this owner is closed, it closes the handle and
   * throws. The handle must not refer to the Java object through which it is used.
   */
  public void own(Handle handle, Object user) {
    own(handle);
    if (collected) {
      Collector.track(handle, user);
    }
  }

  /** Takes a handle that has no Java object yet. */
  public void own(Handle handle) {
    if (handle.owner() != this) {
      handle.moveTo(this);
    }
  }

  /** Takes new arrays, or frees them all if another thread has closed this. */
  public List<ArrayHandle> ownArrays(long[] addresses, ArrayHandle.@Nullable Outcome origin) {
    List<ArrayHandle> arrays =
        LongStream.of(addresses).mapToObj(a -> new ArrayHandle(a, origin)).toList();
    try {
      arrays.forEach(this::own);
      return arrays;
    } catch (IllegalStateException closed) {
      arrays.forEach(ArrayHandle::close);
      throw closed;
    }
  }

  /** Runs an action, which must not throw, once this has closed all that is added later. */
  public void whenClosed(Runnable action) {
    new Owned() {
      @Override
      void onClose() {
        action.run();
      }
    }.moveTo(this);
  }

  /** Whether a handle belongs to this owner or to a descendant of it. */
  public boolean holds(Handle handle) {
    Owner holder = handle.owner();
    return holder != null && holder.isWithin(this);
  }

  public void checkOpen() {
    if (isClosed()) {
      throw closedScope();
    }
  }

  static IllegalStateException closedScope() {
    return new IllegalStateException("The scope is closed");
  }

  /** The open arrays of every owner. */
  public static List<ArrayHandle> allArrays() {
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
  public boolean isWithin(Owner other) {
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
