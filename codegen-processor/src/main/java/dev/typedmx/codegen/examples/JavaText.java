package dev.typedmx.codegen.examples;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Takes an example's Java apart, as far as commas and names go. The compiler judges the rest. */
final class JavaText {
  /** A string, or a name that is no member. */
  private static final Pattern WORD = Pattern.compile("\"[^\"]*\"|(?<![\\w.])[a-z]\\w*");

  private JavaText() {}

  /** The parts between the separators that are outside all brackets and strings. */
  static List<String> split(String text, char separator) {
    List<String> parts = new ArrayList<>();
    int depth = 0;
    int start = 0;
    boolean quoted = false;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      quoted ^= c == '"';
      depth += quoted ? 0 : "([{".indexOf(c) >= 0 ? 1 : ")]}".indexOf(c) >= 0 ? -1 : 0;
      if (c == separator && depth == 0 && !quoted) {
        parts.add(text.substring(start, i).strip());
        start = i + 1;
      }
    }
    if (!text.isBlank()) {
      parts.add(text.substring(start).strip());
    }
    return parts;
  }

  /** The arguments or elements between the first such bracket and the end. */
  static List<String> inside(String text, char bracket) {
    int open = text.indexOf(bracket) + 1;
    return split(text.substring(open, Math.max(open, text.length() - 1)), ',');
  }

  static Set<String> names(String text) {
    return WORD.matcher(text).results().map(MatchResult::group).collect(Collectors.toSet());
  }

  static String renamed(String text, Map<String, String> names) {
    return WORD.matcher(text).replaceAll(word -> names.getOrDefault(word.group(), "$0"));
  }
}
