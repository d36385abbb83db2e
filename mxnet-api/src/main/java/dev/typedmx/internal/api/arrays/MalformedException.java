package dev.typedmx.internal.api.arrays;

import java.io.IOException;

/** A fault in what a file holds. Each layer that it passes adds where the fault is. */
final class MalformedException extends IOException {
  private static final long serialVersionUID = 1;

  MalformedException(String problem) {
    super(problem);
  }

  MalformedException(String problem, Throwable cause) {
    super(problem, cause);
  }

  static MalformedException cut(long needed, long left) {
    return new MalformedException(
        "it is cut short or garbled: " + needed + " bytes are needed, and " + left + " are left");
  }

  MalformedException in(String place) {
    return new MalformedException(place + ": " + getMessage(), this);
  }
}
