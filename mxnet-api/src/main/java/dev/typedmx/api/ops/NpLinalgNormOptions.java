package dev.typedmx.api.ops;

import static java.util.Objects.requireNonNull;

import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.internal.api.linalg.NormRequest;
import dev.typedmx.internal.api.steps.Extents;
import org.jspecify.annotations.Nullable;

/** The options of {@code norm} and {@code matrixNorm} in {@link NpLinalg np().linalg()}. */
public final class NpLinalgNormOptions {
  @Nullable Double order;
  @Nullable Ord named;
  long @Nullable [] axis;
  boolean keepdims;
  @Nullable NDArray out;

  NpLinalgNormOptions() {}

  /** The norms of a matrix that have names. */
  public enum Ord {
    /** The Frobenius norm: the square root of the sum of squares. */
    FRO,
    /** The nuclear norm: the sum of the singular values. */
    NUC
  }

  /**
   * Chooses the norm by its order. By default it is the square root of the sum of squares.
   *
   * @param ord for a vector any number, with infinities for the largest and smallest magnitude and
   *     0 to count what is not zero; for a matrix 1, 2 or infinity for the largest column sum,
   *     singular value or row sum, or their negatives for the smallest
   * @return these options
   */
  public NpLinalgNormOptions ord(double ord) {
    order = ord;
    named = null;
    return this;
  }

  /**
   * Chooses a norm of matrices by its name.
   *
   * @param ord the norm
   * @return these options
   */
  public NpLinalgNormOptions ord(Ord ord) {
    named = requireNonNull(ord, "ord");
    order = null;
    return this;
  }

  /**
   * Sets the axis that holds vectors, or the two that hold the rows and columns of matrices. By
   * default {@code norm} takes all axes, and {@code matrixNorm} the last two.
   *
   * @param first the first axis; negative counts from the last
   * @param rest the other axes
   * @return these options
   */
  public NpLinalgNormOptions axis(long first, long... rest) {
    return axis(Extents.append(Shape.of(first), rest).toArray());
  }

  /**
   * Sets the axis that holds vectors, or the two that hold the rows and columns of matrices. By
   * default {@code norm} takes all axes, and {@code matrixNorm} the last two.
   *
   * @param axis the axes; negative counts from the last
   * @return these options
   */
  public NpLinalgNormOptions axis(long[] axis) {
    this.axis = axis.clone();
    return this;
  }

  /**
   * Sets whether the measured axes stay, with extent 1. By default they go.
   *
   * @param keepdims true to keep them
   * @return these options
   */
  public NpLinalgNormOptions keepdims(boolean keepdims) {
    this.keepdims = keepdims;
    return this;
  }

  /**
   * Writes the result into an array. The call returns it, and its owner stays.
   *
   * @param out of the result's shape and dtype
   * @return these options
   */
  public NpLinalgNormOptions out(NDArray out) {
    this.out = requireNonNull(out, "out");
    return this;
  }

  NormRequest request() {
    return new NormRequest(order, named, axis, keepdims);
  }
}
