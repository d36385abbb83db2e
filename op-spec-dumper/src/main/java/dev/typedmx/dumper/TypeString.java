package dev.typedmx.dumper;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A type such as {@code int, optional, default='1'}, read just far enough to make up values.
 *
 * @param base what precedes "required" or "optional"; the library leaves some blank
 * @param defaultValue the default without its quotes, or null if a value must be sent
 */
record TypeString(String base, @Nullable String defaultValue) {
  private static final Pattern FORM =
      Pattern.compile("(.*?)(?:, required|, ?optional, default='?(.*?)'?)", Pattern.DOTALL);
  private static final Pattern MEMBER = Pattern.compile("'([^']*)'|None");
  private static final Pattern INTEGER = Pattern.compile("(int|long)( \\(non-negative\\))?");
  private static final String NONE = "None";

  static TypeString parse(String text) {
    Matcher form = FORM.matcher(text);
    return form.matches()
        ? new TypeString(form.group(1), form.group(2))
        : new TypeString(text, null);
  }

  boolean isInput() {
    return base.startsWith("NDArray") || base.startsWith("Symbol");
  }

  boolean isVariadic() {
    return base.endsWith("[]");
  }

  boolean isAddress() {
    return base.equals("ptr");
  }

  boolean isRequired() {
    return defaultValue == null;
  }

  /** A value that should parse. Two is the least count that shows a list to be one. */
  String dummy() {
    if (isEnum()) {
      return members().stream().filter(member -> !member.equals(NONE)).findFirst().orElse(NONE);
    } else if (base.startsWith("boolean")) {
      return "false";
    } else if (base.startsWith("float") || base.startsWith("double") || base.equals("real_t")) {
      return "0.5";
    } else if (base.startsWith("tuple of <Shape")) {
      return "((2,2),(2,2))";
    } else if (base.startsWith("Shape") || base.startsWith("tuple")) {
      return "(2,2)";
    }
    return "2";
  }

  /** The values that might give an operator other inputs or outputs than {@code current} does. */
  List<String> alternatives(String current) {
    Stream<String> values = Stream.empty();
    if (isEnum()) {
      values = members().stream();
    } else if (base.startsWith("boolean")) {
      // Never None, on which the operators that read the flag abort.
      values = Stream.of("false", "true");
    } else if (INTEGER.matcher(base).matches() && current.matches("-?\\d{1,9}")) {
      // Above two, or a count could be mistaken for the length of a dummy tuple.
      values = Stream.of(Integer.toString(Math.max(3, Integer.parseInt(current) + 1)));
    } else if (isNullable()) {
      values = Stream.of(current.equals(NONE) ? dummy() : NONE);
    }
    return values.filter(value -> !value.equals(current)).toList();
  }

  private boolean isEnum() {
    return base.startsWith("{");
  }

  // The library has no name for most of its optional types, so a blank one may be among them.
  private boolean isNullable() {
    return base.endsWith(" or None") || base.isEmpty();
  }

  private List<String> members() {
    return MEMBER.matcher(base).results().map(m -> m.group(1) == null ? NONE : m.group(1)).toList();
  }
}
