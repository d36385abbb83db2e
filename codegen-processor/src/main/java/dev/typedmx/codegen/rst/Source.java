package dev.typedmx.codegen.rst;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Splits a description into lines and removes what its C++ source left in it. */
final class Source {
  private static final Pattern TRAILER =
      Pattern.compile("(?:(?<!\\S)Defined in |(?<!\\S)From: ?)\\S{1,400}:L?\\d+$");
  private static final int TAB_WIDTH = 8;

  private Source() {}

  /** The lines, without tabs or trailing space, so that a blank line is empty. */
  static List<String> lines(String text) {
    List<String> lines = new ArrayList<>();
    for (String raw : text.split("\r\n|[\n\r\\x85\\u2028\\u2029]", -1)) {
      String line = TRAILER.matcher(spaced(raw).stripTrailing()).replaceFirst("");
      lines.add(line.stripTrailing());
    }
    lines = new ArrayList<>(Lines.dedent(lines));
    if (!lines.isEmpty()) {
      // The first line shares its source line with other code, so its indentation means nothing.
      if (lines.size() > 1
          && Lines.indent(lines.get(0)) > Lines.indent(lines.get(1))
          && !lines.get(1).isEmpty()) {
        lines.set(0, lines.get(0).strip());
      }
      dropStringQuotes(lines);
      dropStringParentheses(lines);
    }
    return lines;
  }

  private static String spaced(String line) {
    StringBuilder out = new StringBuilder();
    for (int i = 0; i < line.length(); i++) {
      char c = line.charAt(i);
      if (c == '\t') {
        out.append(" ".repeat(TAB_WIDTH - out.length() % TAB_WIDTH));
      } else {
        out.append(Character.isWhitespace(c) ? ' ' : c);
      }
    }
    return out.toString();
  }

  /** Some raw strings are quoted line by line, as if they were ordinary ones. */
  private static void dropStringQuotes(List<String> lines) {
    String first = lines.get(0);
    if (first.length() < 2 || first.indexOf('"') != first.length() - 1) {
      return;
    }
    for (int i = 0; i < lines.size() && (i == 0 || lines.get(i).strip().startsWith("\"")); i++) {
      lines.set(i, lines.get(i).strip().replaceAll("^\"|\"$", "").strip());
    }
  }

  /** Others repeat the parentheses that delimit them. */
  private static void dropStringParentheses(List<String> lines) {
    int last = lines.size() - 1;
    if (last > 0 && lines.get(last).equals(")") && !lines.get(last - 1).startsWith(" ")) {
      lines.remove(last);
      if (lines.get(0).startsWith("(") && !lines.get(0).contains(")")) {
        lines.set(0, lines.get(0).substring(1));
      }
    }
  }
}
