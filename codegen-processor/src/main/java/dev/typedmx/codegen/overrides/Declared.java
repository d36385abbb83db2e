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
 * <p>An entry's {@code declares} adds arguments that the library takes and does not declare, as a
 * user's operator does. Each has the fields of an {@link ArgumentEdit}, and needs a {@code type} or
 * {@code choices}. Declared inputs replace the library's, and parameters follow the library's. They
 * belong to the whole operator, so other entries and guards can name them.
 *
 * <p>The inputs are listed in their order. A parameter with a {@code default}, which is a string,
 * becomes an option, and that text is sent when the option is not set. With {@code "required":
 * false}, nothing is sent then. The others go by position. These are the values of {@code type}:
 *
 * <ul>
 *   <li>{@code NDArray} and {@code NDArray[]} are an {@code NDArray} and a {@code List<NDArray>}.
 *   <li>{@code int} and {@code long} are themselves, and are sent as {@code -3}.
 *   <li>{@code float} and {@code double} are a {@code double}, and are sent as {@code 2}, {@code
 *       5e-1}, {@code inf} or {@code nan}.
 *   <li>{@code boolean} is sent as {@code true} or {@code false}, where Python sends {@code True}
 *       or {@code False}.
 *   <li>{@code string} is a {@code String}, sent in UTF-8. {@code path} is a {@code Path}, sent as
 *       the absolute path.
 *   <li>{@code Shape(tuple)}, {@code tuple of <long>} and {@code tuple of <double>} are a {@code
 *       Shape}, a {@code long[]} and a {@code double[]}, and are sent as {@code (2,3)}.
 *   <li>A set of dtypes, such as {@code {'float32', 'float64'}}, is a {@code DType}, sent by its
 *       name.
 *   <li>With {@code choices} and no type, it is an enum, and the text of the choice is sent.
 * </ul>
 *
 * <p>An entry's or a form's {@code "adds"} gives its methods options that the operator lacks. Each
 * is written in the same way, and the type {@code dtype} is any {@code DType}. The method's {@code
 * through} reads it, or else a wrapper that the argument names in {@code by}:
 *
 * <pre>{@code
 * "adds": {"dtype": {"type": "dtype", "required": false, "by": "numpy.Conversions.ofOperands"}}
 * }</pre>
 *
 * <p>A wrapper is a static method that takes the {@code Request} and a {@code Function<Request,
 * NDArray>}, which is the rest of the call. It hands on {@code request.without("dtype")}.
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
