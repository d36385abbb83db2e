package dev.typedmx.internal.symbol;

import static java.util.stream.Collectors.joining;

import java.util.Collection;
import java.util.regex.Pattern;

/** The text in a graph: what the library can be given, and how messages show it. */
public final class Names {
  private static final int LONGEST_SHOWN = 100;
  private static final int MOST_SHOWN = 8;
  private static final Pattern CONTROL = Pattern.compile("\\p{Cntrl}");

  private Names() {}

  /** Whether text survives as a C string in UTF-8, and in the library's own JSON. */
  public static boolean isPortable(String text) {
    return text.codePoints()
        .noneMatch(
            c ->
                (c < ' ' && "\t\r\n".indexOf(c) < 0)
                    || Character.getType(c) == Character.SURROGATE);
  }

  /** Text from a file, fit for a message. */
  public static String quote(String text) {
    return '"' + shortened(text, LONGEST_SHOWN) + '"';
  }

  static String shortened(String text, int length) {
    String start = text.length() > length ? text.substring(0, length) + "..." : text;
    return CONTROL.matcher(start).replaceAll(" ");
  }

  /** The first few names, and how many more there are. */
  public static String list(Collection<String> names) {
    int more = names.size() - MOST_SHOWN;
    return names.isEmpty()
        ? "none"
        : names.stream().limit(MOST_SHOWN).map(Names::quote).collect(joining(", "))
            + (more > 0 ? " and " + more + " more" : "");
  }
}
