package dev.typedmx.dumper;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** An override file for a plugin's author to fill in. It holds all that the probes found. */
final class StarterOverrides {
  private static final int FORMAT = 1;
  private static final String GRADIENT = "_backward_";

  private StarterOverrides() {}

  static byte[] of(Spec spec) {
    List<Map<String, Object>> entries = new ArrayList<>();
    for (Spec.Operator operator : spec.operators()) {
      Map<String, Object> entry = new LinkedHashMap<>();
      entry.put("operators", List.of(operator.name()));
      if (operator.name().startsWith(GRADIENT)) {
        entry.put("why", "A gradient, which autograd calls by itself.");
        entry.put("skip", true);
      } else {
        describe(operator, entry);
      }
      entries.add(entry);
    }
    Map<String, Object> file = new LinkedHashMap<>();
    file.put("format", FORMAT);
    file.put("operators", entries);
    return SpecFile.json(file);
  }

  private static void describe(Spec.Operator operator, Map<String, Object> entry) {
    Spec.Probe probe = operator.probe();
    entry.put(
        "why",
        probe == null
            ? "The library declares no types, and gave no counts without parameters."
            : "The library declares no types.");
    entry.put("description", "Calls ``" + operator.name() + "``.");
    if (probe == null) {
      entry.put("declares", Map.of("data", input("NDArray[]")));
      entry.put("returns", "list");
      return;
    }
    Map<String, Object> inputs = new LinkedHashMap<>();
    numbered("data", probe.inputs().size()).forEach(name -> inputs.put(name, input("NDArray")));
    entry.put("declares", inputs);
    Map<String, String> parts = new LinkedHashMap<>();
    numbered("output", probe.outputs().size()).forEach(name -> parts.put(name, ""));
    entry.put("returns", parts.size() == 1 ? "array" : Map.of("parts", parts));
  }

  private static Map<String, String> input(String type) {
    Map<String, String> input = new LinkedHashMap<>();
    input.put("type", type);
    input.put("description", "");
    return input;
  }

  private static List<String> numbered(String name, int count) {
    return count == 1 ? List.of(name) : IntStream.range(0, count).mapToObj(i -> name + i).toList();
  }
}
