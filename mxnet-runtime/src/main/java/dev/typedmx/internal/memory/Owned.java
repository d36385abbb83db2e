package dev.typedmx.internal.memory;

import org.jspecify.annotations.Nullable;

/**
 * Something that an {@link Owner} closes, linked into the owner's list so that leaving it costs
 * nothing. Locks are taken on the owned first, then on its owner.
 */
public abstract class Owned {
  // Guarded by the owner.
  @Nullable Owned previous;
  @Nullable Owned next;

  private volatile @Nullable Owner owner;
  private volatile boolean closed;

  /** Closes this. It never throws, and does nothing the second time. */
  public final void close() {
    if (markClosed()) {
      onClose();
    }
  }

  public final boolean isClosed() {
    return closed;
  }

  /** Runs once, with no lock held. */
  abstract void onClose();

  public final @Nullable Owner owner() {
    return owner;
  }

  /** Closes this unless another owner has just adopted it. */
  final void closeFor(Owner closing) {
    boolean marked;
    synchronized (this) {
      marked = owner == closing && markClosed();
    }
    if (marked) {
      onClose();
    }
  }

  /** Changes owner. If the new one is closed, so is this. */
  final void moveTo(Owner target) {
    synchronized (this) {
      if (closed) {
        throw new IllegalStateException("Cannot adopt what is already closed");
      }
      leaveOwner();
      if (target.link(this)) {
        owner = target;
        return;
      }
    }
    close();
    throw Owner.closedScope();
  }

  private synchronized boolean markClosed() {
    if (closed) {
      return false;
    }
    closed = true;
    leaveOwner();
    return true;
  }

  private void leaveOwner() {
    Owner current = owner;
    if (current != null) {
      current.unlink(this);
      owner = null;
    }
  }
}
