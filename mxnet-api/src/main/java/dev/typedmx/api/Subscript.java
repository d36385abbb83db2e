package dev.typedmx.api;

import dev.typedmx.NDArray;

/** The kinds of {@link Index} that users need not name. */
sealed interface Subscript extends Index {
  record At(long position) implements Subscript {}

  @SuppressWarnings("ArrayRecordComponent") // Never compared, and never shown to users.
  record Listed(long[] positions) implements Subscript {}

  record Positions(NDArray array) implements Subscript {}

  record Mask(NDArray array) implements Subscript {}

  enum Marker implements Subscript {
    NEW_AXIS,
    ELLIPSIS
  }
}
