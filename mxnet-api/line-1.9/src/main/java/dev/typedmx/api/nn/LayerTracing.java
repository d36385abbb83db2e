package dev.typedmx.api.nn;

import dev.typedmx.NDArray;
import dev.typedmx.api.MX;
import dev.typedmx.api.Model;

/** Refuses to make a model of a layer. */
final class LayerTracing {
  private LayerTracing() {}

  @SuppressWarnings("DoNotCallSuggester") // The other line's answers.
  static Model model(MX mx, Layer layer, NDArray example) {
    throw new UnsupportedOperationException(
        "toModel needs MXNet 2.0, since MXNet 1.9.1 cannot trace. Call forward to predict, and save to keep the parameters.");
  }
}
