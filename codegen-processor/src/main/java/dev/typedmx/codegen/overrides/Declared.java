package dev.typedmx.codegen.overrides;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.typedmx.codegen.json.Json;
import dev.typedmx.codegen.overrides.ArgumentEdit.Use;
import dev.typedmx.codegen.report.Problem;
import dev.typedmx.codegen.spec.NativeArgument;
import dev.typedmx.codegen.spec.TypeString;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * An argument that an override declares, because the library does not.
 *
 * @param argument as the library would have declared it
 */
public record Declared(String where, NativeArgument argument) {
  private static final String WHOLE = "[-+]?\\d+";
  private static final String REAL = "[-+]?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d+)?|-?inf|nan";

  /** The arguments in an entry's {@code declares}; {@code edits} has what was read of each. */
  static List<Declared> read(Map<String, Json> fields, Map<String, ArgumentEdit> edits) {
    List<Declared> declared = new ArrayList<>();
    edits.forEach(
        (key, edit) -> {
          Json json = requireNonNull(fields.get(key));
          TypeString type = new TypeString(base(edit, json), "");
          String rest = type.isInput() ? "" : ", required";
          if (!type.isInput() && edit.use() instanceof Use.Option option) {
            rest = ", optional, default=" + requireNonNullElse(option.fallback(), "None");
          }
          checkValue(type.base(), edit, json);
          String description = requireNonNullElse(edit.description(), "");
          declared.add(
              new Declared(
                  json.where(),
                  new NativeArgument(key, new TypeString(type.base(), rest), description)));
        });
    return List.copyOf(declared);
  }

  private static String base(ArgumentEdit edit, Json json) {
    Map<String, String> choices = edit.choices();
    if (choices != null && !choices.isEmpty()) {
      return choices.values().stream().collect(joining("', '", "{'", "'}"));
    }
    String type = edit.type();
    if (type == null) {
      json.required("type", "a type such as \"NDArray\", \"double\" or \"int\"");
    }
    // The fault is reported, and with this type it causes no others.
    return requireNonNullElse(type, "string");
  }

  /** Nobody else checks this text: a plugin reads it as it likes. */
  private static void checkValue(String type, ArgumentEdit edit, Json json) {
    String text =
        edit.use() instanceof Use.Option option
            ? option.fallback()
            : edit.use() instanceof Use.Fixed fixed ? fixed.text() : null;
    if (text == null || (text.equals("None") && type.endsWith(" or None"))) {
      return;
    }
    if (type.matches("(int|long).*") && !text.matches(WHOLE)) {
      json.report(Problem.BAD_VALUE, text, "a whole number, such as \"3\"");
    } else if (type.matches("(float|double).*") && !text.matches(REAL)) {
      json.report(Problem.BAD_VALUE, text, "a number, such as \"0.5\"");
    } else if (type.matches("(Shape|tuple).*") && !text.matches("\\(.*\\)")) {
      json.report(Problem.BAD_VALUE, text, "a tuple, such as \"(2,3)\"");
    }
  }
}
