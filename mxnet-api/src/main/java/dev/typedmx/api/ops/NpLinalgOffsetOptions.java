package dev.typedmx.api.ops;

import static java.util.Objects.requireNonNull;

import dev.typedmx.NDArray;
import org.jspecify.annotations.Nullable;

/** The options of {@code diagonal} and {@code trace} in {@link NpLinalg np().linalg()}. */
public final class NpLinalgOffsetOptions {
  int offset;
  @Nullable NDArray out;

  NpLinalgOffsetOptions() {}

  /**
   * Sets which diagonal to take. By default it is the main one.
   *
   * @param offset how far above the main one it lies; negative for below
   * @return these options
   */
  public NpLinalgOffsetOptions offset(int offset) {
    this.offset = offset;
    return this;
  }

  /**
   * Writes the result into an array. The call returns it, and its owner stays.
   *
   * @param out of the result's shape and dtype
   * @return these options
   */
  public NpLinalgOffsetOptions out(NDArray out) {
    this.out = requireNonNull(out, "out");
    return this;
  }
}
