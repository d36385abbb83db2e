package dev.typedmx.internal.api.nn;

import dev.typedmx.NDArray;
import dev.typedmx.internal.api.steps.StepScope;
import java.util.Map;

/**
 * How Gluon 1.9.1 stores a layer that 2.0 stores otherwise. The prefix starts the layer's names.
 */
public interface OlderForm {
  /**
   * Replaces the layer's arrays in the older form, if they are there, with those of the newer.
   *
   * @throws IllegalArgumentException if they are of another layer
   */
  void read(StepScope s, String prefix, Map<String, NDArray> arrays);

  /** Does the reverse, if the older form can hold the layer. */
  default void write(StepScope s, String prefix, Map<String, NDArray> arrays) {}
}
