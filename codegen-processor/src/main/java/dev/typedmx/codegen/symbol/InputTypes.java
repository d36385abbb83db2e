package dev.typedmx.codegen.symbol;

import dev.typedmx.ArrayType;
import dev.typedmx.codegen.report.Problem;
import dev.typedmx.codegen.report.Report;
import dev.typedmx.codegen.symbol.ModelClass.Input;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads the entries of {@code shapes}, such as {@code "data = float32[batch, 64]"}. */
final class InputTypes {
  static final String WHERE = ModelRequest.where("shapes");

  private InputTypes() {}

  /** The type of each input that has an entry. */
  static Map<Input, ArrayType> read(List<String> entries, List<Input> inputs, Report report) {
    Map<String, Input> named = new HashMap<>();
    inputs.forEach(input -> named.put(input.variable().name(), input));
    inputs.forEach(input -> named.put(input.javaName(), input));
    Map<Input, ArrayType> types = new LinkedHashMap<>();
    for (String entry : entries) {
      // A variable's own name may hold an equals sign, and a type does not.
      int sign = entry.lastIndexOf('=');
      if (sign < 0) {
        String example = inputs.get(0).javaName() + " = float32[batch, 64]";
        report.add(
            WHERE,
            Problem.WRONG_FIELD,
            '"' + entry + '"',
            "an input's name and its type, as in \"" + example + '"');
        continue;
      }
      String name = entry.substring(0, sign).strip();
      Input input = named.get(name);
      if (input == null) {
        report.noMatch(WHERE, name, "input of the model", named.keySet());
        continue;
      }
      try {
        if (types.put(input, ArrayType.parse(entry.substring(sign + 1).strip())) != null) {
          report.add(WHERE, Problem.REPEATED, "the input \"" + input.javaName() + '"');
        }
      } catch (IllegalArgumentException e) {
        report.add(WHERE, Problem.BAD_ARRAY_TYPE, name, String.valueOf(e.getMessage()));
      }
    }
    return types;
  }
}
