package dev.typedmx.codegen.examples;

import dev.typedmx.ArrayType;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A statement before an example's calls. A declaration writes an array's type in place of {@code
 * NDArray}, and may name the extents of a shape, as in {@code Shape[kh, kw]}.
 *
 * @param javaType empty, as {@code name} is, if it declares nothing
 * @param code the initializer, or else the whole statement
 */
record Given(String javaType, @Nullable ArrayType type, String name, String code) {
  private static final Pattern DECLARATION = Pattern.compile("([^=]+) (\\w+) = (.+)");
  private static final Pattern TYPED = Pattern.compile("(Shape|bool|[a-z]+\\d+)(\\[.*])");

  /** It throws {@link IllegalArgumentException} for a malformed array type. */
  static Given parse(String text) {
    Matcher declaration = DECLARATION.matcher(text);
    if (!declaration.matches()) {
      return new Given("", null, "", text);
    }
    String written = declaration.group(1);
    Matcher typed = TYPED.matcher(written);
    if (!typed.matches()) {
      return new Given(written, null, declaration.group(2), declaration.group(3));
    }
    boolean shape = typed.group(1).equals("Shape");
    return new Given(
        shape ? "Shape" : "NDArray",
        ArrayType.parse(shape ? typed.group(2) : written),
        declaration.group(2),
        declaration.group(3));
  }

  boolean isArray() {
    return javaType.equals("NDArray");
  }

  Given renamed(Map<String, String> names) {
    return new Given(javaType, type, names.getOrDefault(name, name), JavaText.renamed(code, names));
  }

  String statement() {
    return (name.isEmpty() ? "" : javaType + " " + name + " = ") + code + ";";
  }
}
