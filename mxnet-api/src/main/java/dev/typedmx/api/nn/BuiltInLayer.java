package dev.typedmx.api.nn;

import static java.util.Objects.requireNonNull;

import dev.typedmx.NDArray;
import dev.typedmx.api.MX;
import dev.typedmx.api.nn.ParameterMaker.Made;
import dev.typedmx.internal.api.nn.InputCheck;
import dev.typedmx.internal.api.nn.Kernels;
import dev.typedmx.internal.api.nn.OlderForm;
import dev.typedmx.internal.api.steps.StepScope;
import dev.typedmx.internal.edge.Scopes;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;

/** A layer that {@link Nn} made. One of your own implements {@link Layer} itself. */
public abstract class BuiltInLayer implements Layer {
  private final String description;
  private final Made parameters;

  BuiltInLayer(String description, Made parameters) {
    this.description = description;
    this.parameters = parameters;
  }

  /** A layer of reals that has no parameters, and keeps their shape. */
  static Layer alike(String description, BiFunction<StepScope, NDArray, NDArray> steps) {
    return of(
        description,
        Made.NONE,
        (mx, x) -> {
          int axes = new InputCheck(description, "its input", x).real().shape().ndim();
          return Kernels.run(mx, x, axes, steps);
        });
  }

  static Layer of(String description, Made parameters, Layer function) {
    return new BuiltInLayer(description, parameters) {
      @Override
      public NDArray forward(MX mx, NDArray x) {
        return function.forward(mx, requireNonNull(x, "x"));
      }
    };
  }

  /** Runs layers, which may be a user's, for one new array. All else that they make is freed. */
  static NDArray through(MX mx, Function<MX, NDArray> layers) {
    // A child would not notice that it is outside an open recording.
    Scopes.checkCallable(mx, "forward");
    try (MX inner = mx.child()) {
      NDArray output = layers.apply(inner);
      return Scopes.holds(inner, output) ? mx.adopt(output) : mx.np().copy(output);
    }
  }

  static NDArray output(Layer layer, MX mx, NDArray x) {
    return requireNonNull(layer.forward(mx, x), () -> "The layer " + layer + " returned null");
  }

  /** The older forms of a layer and of those inside it, by the start of their names. */
  static Map<String, OlderForm> olderForms(Layer layer) {
    Map<String, OlderForm> forms = new LinkedHashMap<>();
    if (layer instanceof BuiltInLayer own) {
      own.olderForm().ifPresent(form -> forms.put("", form));
    }
    layer
        .children()
        .forEach(
            (name, child) ->
                olderForms(child).forEach((rest, form) -> forms.put(name + "." + rest, form)));
    return forms;
  }

  /** How Gluon 1.9.1 stores this layer, if that is not as 2.0 does. */
  Optional<OlderForm> olderForm() {
    return Optional.empty();
  }

  final NDArray parameter(String name) {
    return requireNonNull(parameters.all().get(name));
  }

  /** A parameter, in the dtype that {@link Kernels} compute in. */
  final NDArray parameter(StepScope s, String name) {
    return Kernels.widened(s, parameter(name));
  }

  final boolean has(String name) {
    return parameters.all().containsKey(name);
  }

  final InputCheck check(NDArray x) {
    return new InputCheck(description, "its input", x);
  }

  @Override
  public Map<String, NDArray> ownParameters() {
    return parameters.all();
  }

  @Override
  public Map<String, NDArray> trainableParameters() {
    Map<String, NDArray> trainable = new LinkedHashMap<>(Layer.super.trainableParameters());
    trainable.keySet().removeIf(name -> has(name) && !parameters.trainable().containsKey(name));
    return Collections.unmodifiableMap(trainable);
  }

  /** {@return the layer and its sizes, with a line for each layer inside it} */
  @Override
  public String toString() {
    StringBuilder text = new StringBuilder(description);
    children()
        .forEach((name, child) -> text.append(("\n" + name + ": " + child).replace("\n", "\n  ")));
    return text.toString();
  }
}
