package dev.typedmx.api.ops;

import static java.util.Objects.requireNonNull;

import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.internal.api.steps.Extents;
import org.jspecify.annotations.Nullable;

/** The options of {@code tensorsolve} in {@link NpLinalg np().linalg()}. */
public final class NpLinalgTensorsolveOptions {
  long[] axes = {};
  @Nullable NDArray out;

  NpLinalgTensorsolveOptions() {}

  /**
   * Sets axes of {@code a} to move to its end first, in this order. By default none move.
   *
   * @param first the first axis; negative counts from the last
   * @param rest the other axes
   * @return these options
   */
  public NpLinalgTensorsolveOptions axes(long first, long... rest) {
    return axes(Extents.append(Shape.of(first), rest).toArray());
  }

  /**
   * Sets axes of {@code a} to move to its end first, in this order. By default none move.
   *
   * @param axes the axes; negative counts from the last
   * @return these options
   */
  public NpLinalgTensorsolveOptions axes(long[] axes) {
    this.axes = axes.clone();
    return this;
  }

  /**
   * Writes the result into an array. The call returns it, and its owner stays.
   *
   * @param out of the result's shape and dtype
   * @return these options
   */
  public NpLinalgTensorsolveOptions out(NDArray out) {
    this.out = requireNonNull(out, "out");
    return this;
  }
}
