package dev.typedmx.codegen.examples;

import dev.typedmx.ArrayType;
import dev.typedmx.codegen.shapes.Array;
import dev.typedmx.codegen.shapes.Items;
import dev.typedmx.codegen.shapes.Open;
import dev.typedmx.codegen.shapes.Size;
import dev.typedmx.codegen.shapes.Text;
import dev.typedmx.codegen.shapes.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the arguments of an example's calls: variables, literals and constants. */
final class Literals {
  private static final Pattern WHOLE = Pattern.compile("-?\\d{1,18}");
  private static final Pattern REAL = Pattern.compile("-?\\d+(\\.\\d+)?(e-?\\d+)?");
  private static final Pattern NEW_ARRAY = Pattern.compile("new (\\w+(?:\\[])+) \\{.*");
  private static final Pattern FACTORY = Pattern.compile("([A-Z]\\w*)\\.of\\(.*");
  private static final Pattern CONSTANT = Pattern.compile("(?:\\w+\\.)?(\\w+)\\.([A-Z][A-Z_\\d]*)");

  private final Map<String, Given> variables = new HashMap<>();

  Literals(List<Given> given) {
    given.forEach(variable -> variables.put(variable.name(), variable));
  }

  /** The simple name of an argument's Java type, or "" if its text does not tell. */
  String erasure(String text) {
    Given variable = variables.get(text);
    if (variable != null) {
      return variable.javaType().replaceFirst("<.*", "");
    }
    if (REAL.matcher(text).matches() || text.startsWith("Double.")) {
      return WHOLE.matcher(text).matches() ? "int" : "double";
    }
    for (Pattern naming : List.of(NEW_ARRAY, FACTORY, CONSTANT)) {
      Matcher type = naming.matcher(text);
      if (type.matches()) {
        return type.group(1);
      }
    }
    return text.startsWith("\"") ? "String" : text.matches("true|false") ? "boolean" : "";
  }

  /**
   * What a shape rule sees of an argument. An integer variable is a named size.
   *
   * @param dtypes by variable, to stand for those that are declared
   */
  Value value(String text, Map<String, String> dtypes) {
    Given variable = variables.get(text);
    if (variable != null) {
      return value(variable, dtypes);
    }
    String number = text.replaceFirst("L$", "");
    if (REAL.matcher(number).matches()) {
      return Value.of(Double.parseDouble(number));
    }
    if (text.matches("true|false")) {
      return Value.of(text.equals("true"));
    }
    if (text.matches("\".*\"")) {
      return new Text(text.substring(1, text.length() - 1));
    }
    boolean braced = text.startsWith("{") || NEW_ARRAY.matcher(text).matches();
    if (braced || FACTORY.matcher(text).matches()) {
      return new Items(values(JavaText.inside(text, braced ? '{' : '('), dtypes));
    }
    Matcher constant = CONSTANT.matcher(text);
    if (constant.matches() && !text.startsWith("Double.")) {
      return Value.constant(constant.group(2));
    }
    return text.equals("null") ? Open.NONE : Open.UNKNOWN;
  }

  List<Value> values(List<String> texts, Map<String, String> dtypes) {
    return texts.stream().map(text -> value(text, dtypes)).toList();
  }

  private Value value(Given variable, Map<String, String> dtypes) {
    ArrayType type = variable.type();
    if (type == null) {
      return variable.javaType().matches("int|long")
          ? Size.named(variable.name())
          : new Literals(List.of()).value(variable.code(), dtypes);
    }
    Array array = Array.of(type);
    String dtype = dtypes.get(variable.name());
    return !variable.isArray()
        ? array.shape()
        : dtype == null ? array : new Array(new Text(dtype), array.shape());
  }
}
