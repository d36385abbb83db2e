package dev.typedmx.api.ops;

import org.jspecify.annotations.Nullable;

/** The options of {@code lstsq} in {@link NpLinalg np().linalg()}. */
public final class NpLinalgLstsqOptions {
  @Nullable Double rcond;

  NpLinalgLstsqOptions() {}

  /**
   * Sets the fraction of the largest singular value up to which others count as zero. By default it
   * is float64's precision times the longer side, as in NumPy 2.
   *
   * @param rcond the fraction; negative for float64's precision
   * @return these options
   */
  public NpLinalgLstsqOptions rcond(double rcond) {
    this.rcond = rcond;
    return this;
  }
}
