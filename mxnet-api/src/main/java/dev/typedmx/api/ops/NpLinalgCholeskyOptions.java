package dev.typedmx.api.ops;

import static java.util.Objects.requireNonNull;

import dev.typedmx.NDArray;
import org.jspecify.annotations.Nullable;

/** The options of {@code cholesky} in {@link NpLinalg np().linalg()}. */
public final class NpLinalgCholeskyOptions {
  boolean upper;
  @Nullable NDArray out;

  NpLinalgCholeskyOptions() {}

  /**
   * Sets whether to read and give the upper triangle. By default it is the lower.
   *
   * @param upper true for the upper
   * @return these options
   */
  public NpLinalgCholeskyOptions upper(boolean upper) {
    this.upper = upper;
    return this;
  }

  /**
   * Writes the result into an array. The call returns it, and its owner stays.
   *
   * @param out of the result's shape and dtype
   * @return these options
   */
  public NpLinalgCholeskyOptions out(NDArray out) {
    this.out = requireNonNull(out, "out");
    return this;
  }
}
