package dev.typedmx.ffi;

import static java.util.Objects.requireNonNull;

import dev.typedmx.Scope;
import dev.typedmx.internal.edge.Scopes;
import dev.typedmx.internal.packed.ObjectHandle;
import java.lang.ref.Reference;
import org.jspecify.annotations.Nullable;

/**
 * A reference to a native object, owned by a {@link Scope}. An object whose type is not {@linkplain
 * ObjectTypes registered} has just this class; it can be passed to other functions.
 *
 * <p>Once it or its scope is closed, using it throws {@link IllegalStateException}. Any thread may
 * use it.
 */
public class MXObject implements AutoCloseable {
  /** What the garbage collector watches, so it lives as long as any object that is built on it. */
  private record Held(Scope scope, ObjectHandle handle) {}

  private final Held held;

  MXObject(Scope scope, ObjectHandle handle) {
    held = new Held(scope, handle);
    Scopes.owner(scope).own(handle, held);
  }

  /**
   * Gives a plain object the class of a subclass. The two are one reference, and close together.
   *
   * @param plain what a factory of {@link ObjectTypes} is given
   */
  protected MXObject(MXObject plain) {
    held = plain.held;
  }

  /** {@return the scope that owns this reference, and what is read from the object} */
  public final Scope scope() {
    return held.scope();
  }

  /** {@return the number of the object's native type, as {@link ObjectTypes#indexOf} gives it} */
  public final int typeIndex() {
    return handle().typeIndex();
  }

  /**
   * {@return another reference to the same object, which stays open when this one closes}
   *
   * @param scope owns the new reference
   */
  public MXObject retain(Scope scope) {
    return (MXObject) requireNonNull(PackedFunction.get("_echo").call(scope, this));
  }

  /** {@return whether this reference, or its scope, has been closed} */
  public final boolean isClosed() {
    return held.handle().isClosed();
  }

  /**
   * Drops this reference before its scope would. Arrays and objects that were read from it stay
   * open. This never throws, and does nothing the second time.
   */
  @Override
  public void close() {
    held.handle().close();
  }

  /**
   * {@return whether the other is this, or both are open references to one native object}
   *
   * @param other any object
   */
  @Override
  public boolean equals(@Nullable Object other) {
    return other == this
        || (other instanceof MXObject that
            && held.handle().address == that.held.handle().address
            && !isClosed()
            && !that.isClosed());
  }

  /** {@return a hash of the native object's identity} */
  @Override
  public int hashCode() {
    return Long.hashCode(held.handle().address);
  }

  /** {@return the type's index and any number that the object boxes, or that it is closed} */
  @Override
  public String toString() {
    try {
      Object content = unbox();
      return "MXObject(type " + typeIndex() + (content == null ? ")" : ", " + content + ")");
    } catch (IllegalStateException closed) {
      return "<closed object>";
    }
  }

  final ObjectHandle handle() {
    if (isClosed()) {
      throw new IllegalStateException(
          "The object is closed. To keep it beyond its scope, call retain with an outer scope.");
    }
    return held.handle();
  }

  final @Nullable Object unbox() {
    try {
      return handle().unbox();
    } finally {
      Reference.reachabilityFence(this);
    }
  }
}
