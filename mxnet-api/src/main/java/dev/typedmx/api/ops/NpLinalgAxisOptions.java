package dev.typedmx.api.ops;

import static java.util.Objects.requireNonNull;

import dev.typedmx.NDArray;
import org.jspecify.annotations.Nullable;

/** The options of {@code cross} and {@code vecdot} in {@link NpLinalg np().linalg()}. */
public final class NpLinalgAxisOptions {
  int axis = -1;
  @Nullable NDArray out;

  NpLinalgAxisOptions() {}

  /**
   * Sets the axis of each array that its vectors lie along. By default it is the last.
   *
   * @param axis the axis; negative counts from the last
   * @return these options
   */
  public NpLinalgAxisOptions axis(int axis) {
    this.axis = axis;
    return this;
  }

  /**
   * Writes the result into an array. The call returns it, and its owner stays.
   *
   * @param out of the result's shape and dtype
   * @return these options
   */
  public NpLinalgAxisOptions out(NDArray out) {
    this.out = requireNonNull(out, "out");
    return this;
  }
}
