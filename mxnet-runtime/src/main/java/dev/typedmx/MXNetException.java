package dev.typedmx;

import org.jspecify.annotations.Nullable;

/** A failure that MXNet's native library reported. */
public final class MXNetException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** The class of error that the library named, as Python's binding tells them apart. */
  public enum Kind {
    /** {@code MXNetError}, and any error that names no class. */
    GENERAL,
    /** {@code ValueError}: an argument has a value that the operator does not take. */
    VALUE,
    /** {@code IndexError}: an index is out of range. */
    INDEX,
    /** {@code TypeError}: an argument has the wrong type. */
    TYPE,
    /** {@code NotImplementedError}: the library has no code for this case. */
    NOT_IMPLEMENTED,
    /** {@code InternalError}: a fault in the library. */
    INTERNAL,
    /** {@code IOError}: a file could not be read or written. */
    IO,
    /** {@code RuntimeError}. */
    RUNTIME,
    /** {@code FloatingPointError}. */
    FLOATING_POINT
  }

  /** The class of error. */
  private final Kind kind;

  /**
   * Makes an exception.
   *
   * @param kind the class of error
   * @param message what went wrong
   * @param cause the failure that led to this one, or null
   */
  public MXNetException(Kind kind, String message, @Nullable Throwable cause) {
    super(message, cause);
    this.kind = kind;
  }

  /** {@return the class of error that the library named} */
  public Kind kind() {
    return kind;
  }
}
