package dev.typedmx.api.nn;

import static java.util.Objects.requireNonNull;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.MX;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Makes a layer's parameters, all or none.
 *
 * @param mx owns them
 * @param weights the initializer of the weights that have none of their own
 */
record ParameterMaker(MX mx, DType dtype, Initializer weights) {
  static final Initializer ZEROS = Initializer.constant(0);
  static final Initializer ONES = Initializer.constant(1);

  /** A parameter to be made. */
  record Slot(String name, Shape shape, Initializer initializer, boolean learns) {}

  /** A layer's arrays, and those among them that can learn. */
  record Made(Map<String, NDArray> all, Map<String, NDArray> trainable) {
    static final Made NONE = new Made(Map.of(), Map.of());
  }

  Slot weight(String name, Shape shape, @Nullable Initializer own) {
    return new Slot(name, shape, own != null ? own : weights, true);
  }

  Made make(List<Slot> slots) {
    Map<String, NDArray> all = new LinkedHashMap<>();
    Map<String, NDArray> trainable = new LinkedHashMap<>();
    try (MX draft = mx.paused()) {
      for (Slot slot : slots) {
        NDArray array = draft.np().cast(values(draft, slot), dtype);
        all.put(slot.name, array);
        if (slot.learns) {
          array.attachGrad();
          trainable.put(slot.name, array);
        }
      }
      all.values().forEach(mx::adopt);
    }
    return new Made(Collections.unmodifiableMap(all), Collections.unmodifiableMap(trainable));
  }

  static NDArray values(MX scope, Slot slot) {
    NDArray values = slot.initializer.values(scope, slot.shape);
    if (!requireNonNull(values, "An initializer returned null").shape().equals(slot.shape)) {
      throw new IllegalArgumentException(
          "The initializer of %s must give the shape %s, but gave %s"
              .formatted(slot.name, slot.shape, values.shape()));
    }
    return values;
  }
}
