package dev.typedmx.api.ops;

/** The options of {@code svd} in {@link NpLinalg np().linalg()}. */
public final class NpLinalgSvdOptions {
  boolean fullMatrices = true;

  NpLinalgSvdOptions() {}

  /**
   * Sets whether {@code u} and {@code vh} are square, as they are by default.
   *
   * @param fullMatrices false for only as many vectors as there are singular values, which is much
   *     cheaper for a long matrix
   * @return these options
   */
  public NpLinalgSvdOptions fullMatrices(boolean fullMatrices) {
    this.fullMatrices = fullMatrices;
    return this;
  }
}
