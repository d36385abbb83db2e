package dev.typedmx.api.ops;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import java.util.function.Consumer;

/** Comparison within a tolerance. */
final class Closeness {
  private Closeness() {}

  static NDArray of(
      Scratch s, NDArray first, NDArray second, Consumer<NpClosenessOptions> options) {
    NpClosenessOptions chosen = new NpClosenessOptions();
    options.accept(chosen);
    Np np = s.np;
    NDArray a = s.as(first, DType.FLOAT64);
    NDArray b = s.as(second, DType.FLOAT64);
    NDArray allowed = np.add(np.multiply(np.abs(b), chosen.rtol), chosen.atol);
    NDArray near = np.logicalAnd(np.lessEqual(np.abs(np.subtract(a, b)), allowed), np.isfinite(b));
    NDArray close = np.logicalOr(near, np.equal(a, b));
    return chosen.equalNan ? np.logicalOr(close, np.logicalAnd(np.isnan(a), np.isnan(b))) : close;
  }
}
