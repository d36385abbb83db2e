package dev.typedmx.api.ops;

import static java.util.Objects.requireNonNull;

import dev.typedmx.NDArray;
import org.jspecify.annotations.Nullable;

/** The options of {@code tensorinv} in {@link NpLinalg np().linalg()}. */
public final class NpLinalgTensorinvOptions {
  int ind = 2;
  @Nullable NDArray out;

  NpLinalgTensorinvOptions() {}

  /**
   * Sets how many of the first axes make up the rows. By default it is 2.
   *
   * @param ind a positive count
   * @return these options
   */
  public NpLinalgTensorinvOptions ind(int ind) {
    this.ind = ind;
    return this;
  }

  /**
   * Writes the result into an array. The call returns it, and its owner stays.
   *
   * @param out of the result's shape and dtype
   * @return these options
   */
  public NpLinalgTensorinvOptions out(NDArray out) {
    this.out = requireNonNull(out, "out");
    return this;
  }
}
