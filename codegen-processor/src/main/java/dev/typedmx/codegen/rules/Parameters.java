package dev.typedmx.codegen.rules;

import dev.typedmx.codegen.rules.Line.Kind;
import dev.typedmx.codegen.shapes.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** How a method's Java arguments become the inputs and parameters that its rule names. */
final class Parameters {
  /**
   * One that the caller gives.
   *
   * @param slot its place among the inputs, or -1
   * @param sets what is sent with it
   */
  record Parameter(String key, String name, Kind kind, int slot, Map<String, Value> sets) {}

  final List<Parameter> positional = new ArrayList<>();
  final List<Parameter> options = new ArrayList<>();
  final Map<String, Integer> places = new HashMap<>();
  final Map<String, Value> defaults = new HashMap<>();
  final Map<String, Value> presets = new HashMap<>();
  final Map<String, String> counts = new HashMap<>();

  /** By key and constant. */
  final Map<List<String>, Value> choices = new HashMap<>();

  void read(Line line, String[] fields) {
    String key = fields[1];
    switch (line) {
      case TAKES -> positional.add(parameter(fields));
      case OPTION -> options.add(parameter(fields));
      case PLACE -> places.put(key, Integer.valueOf(fields[2]));
      case DEFAULT -> defaults.put(key, ParameterText.read(fields[2]));
      case PRESET -> presets.put(key, ParameterText.read(fields[2]));
      case COUNT -> counts.put(key, fields[2]);
      case CHOICE -> choices.put(List.of(key, fields[2]), ParameterText.read(fields[3]));
      default -> throw new IllegalArgumentException(line + " is not about a parameter");
    }
  }

  /** The positional ones, then the options. */
  List<Parameter> all() {
    List<Parameter> all = new ArrayList<>(positional);
    all.addAll(options);
    return all;
  }

  private static Parameter parameter(String[] fields) {
    Map<String, Value> sets = new HashMap<>();
    for (int i = 5; i + 1 < fields.length; i += 2) {
      sets.put(fields[i], ParameterText.read(fields[i + 1]));
    }
    return new Parameter(
        fields[1], fields[2], Kind.valueOf(fields[3]), Integer.parseInt(fields[4]), sets);
  }
}
