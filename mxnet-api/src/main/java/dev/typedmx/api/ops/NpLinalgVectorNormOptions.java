package dev.typedmx.api.ops;

import static java.util.Objects.requireNonNull;

import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.internal.api.steps.Extents;
import org.jspecify.annotations.Nullable;

/** The options of {@code vectorNorm} in {@link NpLinalg np().linalg()}. */
public final class NpLinalgVectorNormOptions {
  double ord = 2;
  long @Nullable [] axis;
  boolean keepdims;
  @Nullable NDArray out;

  NpLinalgVectorNormOptions() {}

  /**
   * Sets the order of the norm, which is 2 by default.
   *
   * @param ord any number, with infinities for the largest and smallest magnitude and 0 to count
   *     what is not zero
   * @return these options
   */
  public NpLinalgVectorNormOptions ord(double ord) {
    this.ord = ord;
    return this;
  }

  /**
   * Sets the axes that together hold each vector. By default it is all of them.
   *
   * @param first the first axis; negative counts from the last
   * @param rest the other axes
   * @return these options
   */
  public NpLinalgVectorNormOptions axis(long first, long... rest) {
    return axis(Extents.append(Shape.of(first), rest).toArray());
  }

  /**
   * Sets the axes that together hold each vector. By default it is all of them.
   *
   * @param axis the axes; negative counts from the last
   * @return these options
   */
  public NpLinalgVectorNormOptions axis(long[] axis) {
    this.axis = axis.clone();
    return this;
  }

  /**
   * Sets whether the measured axes stay, with extent 1. By default they go.
   *
   * @param keepdims true to keep them
   * @return these options
   */
  public NpLinalgVectorNormOptions keepdims(boolean keepdims) {
    this.keepdims = keepdims;
    return this;
  }

  /**
   * Writes the result into an array. The call returns it, and its owner stays.
   *
   * @param out of the result's shape and dtype
   * @return these options
   */
  public NpLinalgVectorNormOptions out(NDArray out) {
    this.out = requireNonNull(out, "out");
    return this;
  }
}
