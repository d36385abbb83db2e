package dev.typedmx.api.conformance;

import dev.typedmx.codegen.model.Argument;
import dev.typedmx.codegen.model.Method;
import dev.typedmx.codegen.model.Preset;
import dev.typedmx.codegen.model.Signature;
import dev.typedmx.codegen.spec.Declaration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the arguments with which a typed method sends just what a recorded call sent. */
final class Translation {
  private final RecordedCase recorded;
  private final Signature signature;
  private final Map<String, String> defaults = new HashMap<>();
  private final Map<String, String> sent = new HashMap<>();
  private final Map<Argument, Object> values = new LinkedHashMap<>();

  private Translation(RecordedCase recorded, Declaration operator, Signature signature) {
    this.recorded = recorded;
    this.signature = signature;
    operator
        .arguments()
        .forEach(a -> a.type().defaultValue().ifPresent(d -> defaults.put(a.name(), d)));
  }

  /** The call, if the method can express it. */
  static Optional<TypedCall> of(RecordedCase recorded, Declaration operator, Method method) {
    for (InputBinding inputs : InputBinding.all(method.signature(), recorded.inputs().size())) {
      Translation translation = new Translation(recorded, operator, method.signature());
      if (translation.canPlaceOutputs(inputs)
          && translation.chooseValues(inputs)
          && translation.sendsTheSame(operator.countKey())) {
        return Optional.of(new TypedCall(recorded, method, inputs, translation.values));
      }
    }
    return Optional.empty();
  }

  private boolean canPlaceOutputs(InputBinding inputs) {
    Argument into = signature.into();
    boolean hasDestination = recorded.hasDestination();
    if (into == null) {
      return !hasDestination || signature.offersOut();
    }
    return into.isInput()
        ? signature.offersOut() || recorded.out().equals(inputs.positions().get(into))
        : hasDestination;
  }

  private boolean chooseValues(InputBinding inputs) {
    for (Preset preset : signature.presets()) {
      if (preset instanceof Preset.Text text) {
        sent.put(text.key(), text.text());
      } else if (preset instanceof Preset.Count count) {
        sent.put(count.key(), String.valueOf(inputs.positions().get(count.list()).size()));
      }
    }
    inputs.positions().keySet().forEach(input -> sent.putAll(input.sets()));
    for (Argument argument : signature.arguments()) {
      if (argument.isInput() || argument.equals(signature.into())) {
        continue;
      }
      boolean required = signature.required().contains(argument);
      boolean wanted =
          required || recorded.params().containsKey(argument.key()) || !agrees(argument.key());
      // An option that cannot take the value may not need to: the comparison afterwards tells.
      if (wanted && !give(argument) && required) {
        return false;
      }
    }
    return true;
  }

  private boolean give(Argument argument) {
    String text = wanted(argument.key());
    if (text == null || (text.equals("None") && !argument.clearable())) {
      return false;
    }
    try {
      values.put(argument, text.equals("None") ? null : NativeText.value(argument, text));
    } catch (IllegalArgumentException e) {
      return false;
    }
    sent.put(argument.key(), text);
    sent.putAll(argument.sets());
    return true;
  }

  private boolean sendsTheSame(String countKey) {
    return Stream.concat(recorded.params().keySet().stream(), sent.keySet().stream())
        .filter(key -> !key.equals(countKey) && !isIdleAddition(key))
        .allMatch(this::agrees);
  }

  /** An option that the operator lacks changes nothing until it is set. */
  private boolean isIdleAddition(String key) {
    return wanted(key) == null
        && signature.options().stream().anyMatch(option -> option.key().equals(key));
  }

  private boolean agrees(String key) {
    String actual = sent.getOrDefault(key, defaults.get(key));
    if (NativeText.same(actual, wanted(key))) {
      return true;
    }
    // Two differences change nothing: naming the dtype that the library would have chosen, and
    // calling a scalar an integer, which matters only beside an array that is not floating-point.
    return switch (key) {
      case "dtype" ->
          "None".equals(wanted(key))
              && recorded.outputs().get(0).dtype().numpyName().equals(actual);
      case "is_int" ->
          recorded.inputs().stream().allMatch(input -> input.dtype().isFloatingPoint());
      default -> false;
    };
  }

  private String wanted(String key) {
    return recorded.params().getOrDefault(key, defaults.get(key));
  }
}
