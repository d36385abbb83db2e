package dev.typedmx.api.ops;

import static java.util.Objects.requireNonNull;

/** The options of {@code qr} in {@link NpLinalg np().linalg()}. */
public final class NpLinalgQrOptions {
  Mode mode = Mode.REDUCED;

  NpLinalgQrOptions() {}

  /** The shapes of the factors of an M by N matrix. */
  public enum Mode {
    /** M by K and K by N, where K is the smaller of M and N. */
    REDUCED,
    /** M by M and M by N. */
    COMPLETE
  }

  /**
   * Sets the shapes of the factors, which are reduced by default.
   *
   * @param mode the shapes
   * @return these options
   */
  public NpLinalgQrOptions mode(Mode mode) {
    this.mode = requireNonNull(mode, "mode");
    return this;
  }
}
