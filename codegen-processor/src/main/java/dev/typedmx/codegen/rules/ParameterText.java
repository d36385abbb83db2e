package dev.typedmx.codegen.rules;

import dev.typedmx.codegen.shapes.Items;
import dev.typedmx.codegen.shapes.Open;
import dev.typedmx.codegen.shapes.Text;
import dev.typedmx.codegen.shapes.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.StringTokenizer;
import java.util.regex.Pattern;

/** Reads a parameter as the library is sent it. */
final class ParameterText {
  private static final Pattern NUMBER =
      Pattern.compile("[-+]?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d+)?L?");

  private ParameterText() {}

  static Value read(String text) {
    String word = text.strip();
    if (word.startsWith("(") || word.startsWith("[")) {
      List<Value> entries = new ArrayList<>();
      for (StringTokenizer parts = new StringTokenizer(word, "()[], "); parts.hasMoreTokens(); ) {
        entries.add(read(parts.nextToken()));
      }
      return new Items(entries);
    }
    return switch (word) {
      case "None" -> Open.NONE;
      case "True", "true" -> Value.of(true);
      case "False", "false" -> Value.of(false);
      default ->
          NUMBER.matcher(word).matches()
              ? Value.of(Double.parseDouble(word.replace("L", "")))
              : new Text(word);
    };
  }
}
