package dev.typedmx.codegen.resolve;

import dev.typedmx.codegen.spec.Declaration;
import dev.typedmx.codegen.spec.Probe;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The inputs that the probe saw come and go, one at a time.
 *
 * @param inputs for each, the flag that says it is there, if a boolean does
 * @param flags each such flag's value while its input is absent
 */
record OptionalInputs(Map<String, Map<String, String>> inputs, Map<String, String> flags) {
  static OptionalInputs of(Declaration entry) {
    Map<String, Map<String, String>> inputs = new HashMap<>();
    Map<String, String> flags = new HashMap<>();
    Probe probe = entry.probe();
    if (probe == null) {
      return new OptionalInputs(inputs, flags);
    }
    for (Probe variant : probe.variants()) {
      List<String> changed =
          Stream.concat(probe.inputs().stream(), variant.inputs().stream())
              .filter(name -> probe.inputs().contains(name) != variant.inputs().contains(name))
              .toList();
      if (changed.size() != 1 || !entry.declares(changed.get(0))) {
        continue;
      }
      String input = changed.get(0);
      inputs.putIfAbsent(input, Map.of());
      variant
          .params()
          .forEach(
              (flag, value) -> {
                if (value.equals("true") || value.equals("false")) {
                  boolean present = value.equals("true") == variant.inputs().contains(input);
                  inputs.put(input, Map.of(flag, String.valueOf(present)));
                  flags.put(flag, String.valueOf(!present));
                }
              });
    }
    return new OptionalInputs(inputs, flags);
  }
}
