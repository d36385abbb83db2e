package dev.typedmx.api.nn;

import dev.typedmx.NDArray;
import dev.typedmx.api.MX;

/** A function of an array, which may have parameters to learn. */
@FunctionalInterface
public interface Layer {
  /**
   * {@return the layer's output}
   *
   * @param mx owns the output, and gives the modes
   * @param x the input
   */
  NDArray forward(MX mx, NDArray x);
}
