package dev.typedmx.api;

import java.util.Arrays;

/** A loader could not read an item, or merge some into a batch. The cause says why. */
public final class LoadException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** The items' indices in their dataset. */
  private final long[] indices;

  /**
   * Makes an exception.
   *
   * @param indices the item that could not be read, or those that could not be merged
   * @param cause what was thrown
   */
  public LoadException(long[] indices, Throwable cause) {
    super(
        (indices.length == 1
                ? "Cannot load item " + indices[0]
                : "Cannot make a batch of items " + Arrays.toString(indices))
            + ": "
            + (cause.getMessage() == null ? cause : cause.getMessage()),
        cause);
    this.indices = indices.clone();
  }

  /**
   * {@return the index of the item that could not be read, or of those that could not be merged}
   */
  public long[] indices() {
    return indices.clone();
  }
}
