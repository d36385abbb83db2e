package dev.typedmx.api;

import static java.util.stream.Collectors.joining;

import dev.typedmx.ArrayType;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * The types of a model's inputs and outputs, from {@link Model#signature}. A name such as {@code
 * batch} is the same extent wherever it appears.
 *
 * @param inputs by name, in the order of {@link Model#inputNames}
 * @param outputs by name, in the order of {@link Model#outputNames}. A name that comes again has
 *     its position appended, as in {@code fc_output#2}.
 */
public record Signature(Map<String, ArrayType> inputs, Map<String, ArrayType> outputs) {
  /**
   * Copies the maps, in their order, into ones that cannot be changed.
   *
   * @param inputs the type of each input
   * @param outputs the type of each output
   */
  public Signature {
    inputs = Collections.unmodifiableMap(new LinkedHashMap<>(inputs));
    outputs = Collections.unmodifiableMap(new LinkedHashMap<>(outputs));
  }

  /** {@return a line for each input and each output, such as {@code data: float32[batch, 10]}} */
  @Override
  public String toString() {
    return "Inputs:" + lines(inputs) + "\nOutputs:" + lines(outputs);
  }

  private static String lines(Map<String, ArrayType> types) {
    return types.entrySet().stream()
        .map(type -> "\n  " + type.getKey() + ": " + type.getValue())
        .collect(joining());
  }
}
