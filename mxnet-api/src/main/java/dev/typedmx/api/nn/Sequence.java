package dev.typedmx.api.nn;

import static java.util.Objects.requireNonNull;

import dev.typedmx.NDArray;
import dev.typedmx.api.MX;
import dev.typedmx.api.nn.ParameterMaker.Made;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Layers that run one after another, from {@link Nn#sequence(Layer...)}. They are named by their
 * places, from {@code 0}. The arrays between them are freed before {@link #forward} returns.
 */
public final class Sequence extends BuiltInLayer {
  private final List<Layer> layers;

  Sequence(List<? extends Layer> layers) {
    super("sequence", Made.NONE);
    for (int i = 0; i < layers.size(); i++) {
      requireNonNull(layers.get(i), "Layer " + i + " of the sequence is null");
    }
    this.layers = List.copyOf(layers);
  }

  /** {@return the layers, in order} The list cannot be changed. */
  public List<Layer> layers() {
    return layers;
  }

  @Override
  public NDArray forward(MX mx, NDArray x) {
    requireNonNull(x, "x");
    return through(
        mx,
        inner -> {
          NDArray y = x;
          for (Layer layer : layers) {
            y = output(layer, inner, y);
          }
          return y;
        });
  }

  @Override
  public Map<String, Layer> children() {
    Map<String, Layer> named = new LinkedHashMap<>();
    layers.forEach(layer -> named.put(Integer.toString(named.size()), layer));
    return Collections.unmodifiableMap(named);
  }
}
