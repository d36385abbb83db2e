package dev.typedmx.codegen.spec;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A native type string: {@code BASE}, {@code BASE, required} or {@code BASE, optional, default=V}.
 *
 * @param base the type alone; empty where the library has no name for it
 * @param rest what follows the base, as written
 */
public record TypeString(String base, String rest) {
  /** The library's names of dtypes. */
  public static final List<String> DTYPES =
      List.of(
          "float16",
          "float32",
          "float64",
          "bfloat16",
          "int8",
          "int16",
          "int32",
          "int64",
          "uint8",
          "uint16",
          "uint32",
          "uint64",
          "bool");

  /** The library's names of storage types. */
  public static final List<String> STORAGE_TYPES = List.of("default", "row_sparse", "csr");

  private static final Pattern REST = Pattern.compile("(?s), ?(?:required|optional, default=(.*))");
  private static final Pattern MEMBER = Pattern.compile("\\G\\s*(?:None|'([^']*)')\\s*(?:,|$)");
  private static final Pattern INPUT =
      Pattern.compile("(?:NDArray(?:-or-Symbol)?|Symbol(?: or Symbol)?)(?:\\[])?");

  /** Splits any text; what has no known ending is all base. */
  public static TypeString parse(String text) {
    Matcher rest = REST.matcher(text);
    for (int i = text.indexOf(',', endOfEnum(text)); i >= 0; i = text.indexOf(',', i + 1)) {
      if (rest.region(i, text.length()).matches()) {
        return new TypeString(text.substring(0, i), text.substring(i));
      }
    }
    return new TypeString(text, "");
  }

  /** An enum's members may hold anything but a quote, so they are not searched for an ending. */
  private static int endOfEnum(String text) {
    boolean quoted = false;
    for (int i = 0; text.startsWith("{") && i < text.length(); i++) {
      quoted ^= text.charAt(i) == '\'';
      if (!quoted && text.charAt(i) == '}') {
        return i;
      }
    }
    return 0;
  }

  /** The type string as the library wrote it. */
  public String text() {
    return base + rest;
  }

  /** Whether the library gives it no default. */
  public boolean isRequired() {
    return defaultValue().isEmpty();
  }

  /** The default, without quotes. It is for display: the library may not accept it as a value. */
  public Optional<String> defaultValue() {
    Matcher matcher = REST.matcher(rest);
    return Optional.ofNullable(matcher.matches() ? matcher.group(1) : null)
        .map(value -> value.replaceFirst("(?s)^'(.*)'$", "$1"));
  }

  /** Whether it is an array, or a list of arrays, and so not a parameter. */
  public boolean isInput() {
    return INPUT.matcher(base).matches();
  }

  public boolean isList() {
    return base.endsWith("[]");
  }

  /** An enum's members, without None, which means unset. Empty for any other type. */
  public List<String> members() {
    if (!base.startsWith("{") || !base.endsWith("}")) {
      return List.of();
    }
    String inside = base.substring(1, base.length() - 1);
    List<String> members = new ArrayList<>();
    int end = 0;
    for (Matcher member = MEMBER.matcher(inside); member.find(); end = member.end()) {
      if (member.group(1) != null && !member.group(1).equals("None")) {
        members.add(member.group(1));
      }
    }
    return end == inside.length() ? List.copyOf(members) : List.of();
  }
}
