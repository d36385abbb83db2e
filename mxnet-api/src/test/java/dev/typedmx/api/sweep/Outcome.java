package dev.typedmx.api.sweep;

/**
 * What became of a call.
 *
 * @param signal the signal, {@code TIMEOUT}, or the exception's class
 * @param detail the typed method, and the native frame, last words or message, where they are known
 */
record Outcome(Kind kind, String signal, String detail) {
  /** Of several typed methods' outcomes, the one latest in this order stands for the call. */
  enum Kind {
    /** Its arrays cannot be made, or no typed method can express it. */
    NOT_MADE,
    REFUSED,
    RETURNED,
    /** It threw what only a fault in Java code throws, such as a null pointer exception. */
    FAULTED,
    DIED,
    HUNG
  }

  static Outcome of(Kind kind) {
    return new Outcome(kind, "", "");
  }

  boolean isFatal() {
    return kind == Kind.DIED || kind == Kind.HUNG;
  }
}
