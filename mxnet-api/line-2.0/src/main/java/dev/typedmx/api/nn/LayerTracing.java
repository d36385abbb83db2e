package dev.typedmx.api.nn;

import static java.util.Objects.requireNonNull;

import dev.typedmx.NDArray;
import dev.typedmx.api.MX;
import dev.typedmx.api.Model;
import dev.typedmx.internal.api.steps.StepScope;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Makes a model of a layer. */
final class LayerTracing {
  private static final String INPUT = "data";

  private LayerTracing() {}

  static Model model(MX mx, Layer layer, NDArray example) {
    if (StepScope.isEmpty(example)) {
      throw new IllegalArgumentException(
          "toModel needs an example with elements, but its shape is " + example.shape());
    }
    // An array that two layers share is one variable.
    Set<NDArray> seen = new HashSet<>();
    Map<String, NDArray> parameters = new LinkedHashMap<>(layer.parameters());
    parameters.values().removeIf(array -> !seen.add(array));
    return mx.trace(
        Map.of(INPUT, example),
        parameters,
        (scope, named) -> List.of(layer.forward(scope, requireNonNull(named.get(INPUT)))));
  }
}
