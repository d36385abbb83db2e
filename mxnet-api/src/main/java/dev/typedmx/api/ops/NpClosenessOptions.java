package dev.typedmx.api.ops;

/**
 * The options of {@link Np#isclose np().isclose} and {@link Np#allclose np().allclose}.
 *
 * <p>An instance is good only inside the lambda that receives it.
 */
public final class NpClosenessOptions {
  double rtol = 1e-5;
  double atol = 1e-8;
  boolean equalNan;

  NpClosenessOptions() {}

  /**
   * Sets the relative tolerance. Default: {@code 1e-5}.
   *
   * @param rtol the part of the magnitude of {@code b} by which elements may differ
   * @return these options
   */
  public NpClosenessOptions rtol(double rtol) {
    this.rtol = rtol;
    return this;
  }

  /**
   * Sets the absolute tolerance. Default: {@code 1e-8}.
   *
   * @param atol how much more elements may differ, whatever their magnitude
   * @return these options
   */
  public NpClosenessOptions atol(double atol) {
    this.atol = atol;
    return this;
  }

  /**
   * Sets how NaN compares. Default: {@code false}.
   *
   * @param equalNan whether NaN is close to NaN
   * @return these options
   */
  public NpClosenessOptions equalNan(boolean equalNan) {
    this.equalNan = equalNan;
    return this;
  }
}
