package dev.typedmx.internal.memory;

import org.jspecify.annotations.Nullable;

/**
 * Stands for an array's elements at some moment. Two are equal if nothing wrote between them, apart
 * from the backward pass of a recording that both are part of, which moves statistics unseen.
 *
 * @param lastCall the last call that wrote the array, if any did
 * @param gradient changes whenever a gradient is attached
 */
public record Revision(@Nullable Object lastCall, int writes, @Nullable Object gradient) {
  public static Revision of(ArrayHandle array) {
    return new Revision(array.origin, array.writes, array.node);
  }
}
