package dev.typedmx.codegen.overrides;

import static java.util.Objects.requireNonNullElse;

import dev.typedmx.codegen.report.Report;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A name in which {@code *} stands for any text and {@code {a,b}} for one of several words, so that
 * {@code _x_{a,b}} is two patterns.
 *
 * @param text the pattern, with the choice made
 * @param word the word that was chosen, if there was a choice
 */
public record Glob(String text, @Nullable String word) {
  private static final Pattern CHOICE = Pattern.compile("\\{([^{}]*)}");

  static List<Glob> expand(String pattern) {
    Matcher choice = CHOICE.matcher(pattern);
    if (!choice.find()) {
      return List.of(new Glob(pattern, null));
    }
    String before = pattern.substring(0, choice.start());
    String after = pattern.substring(choice.end());
    return Stream.of(choice.group(1).split(",", -1))
        .map(String::strip)
        .map(word -> new Glob(before + word + after, word))
        .toList();
  }

  /** Whether each pattern matches one of the names, which are of a kind. It reports the others. */
  public static boolean allMatch(
      List<Glob> globs, Set<String> names, String where, String kind, Report report) {
    List<Glob> idle = globs.stream().filter(glob -> !glob.matchesAny(names)).toList();
    idle.forEach(glob -> report.noMatch(where, glob.text, kind, names));
    return idle.isEmpty();
  }

  private boolean matchesAny(Set<String> names) {
    return text.contains("*")
        ? names.stream().anyMatch(name -> match(name).isPresent())
        : names.contains(text);
  }

  /** If the name matches: the chosen word, else the text between the fixed ends, else the name. */
  public Optional<String> match(String name) {
    int first = text.indexOf('*');
    if (first < 0) {
      return text.equals(name) ? Optional.of(requireNonNullElse(word, name)) : Optional.empty();
    }
    int last = text.lastIndexOf('*');
    int end = name.length() - (text.length() - last - 1);
    if (end < first
        || !name.regionMatches(0, text, 0, first)
        || !name.endsWith(text.substring(last + 1))) {
      return Optional.empty();
    }
    String middle = name.substring(first, end);
    int from = 0;
    for (String part : text.substring(first, last).split("\\*", -1)) {
      from = middle.indexOf(part, from);
      if (from < 0) {
        return Optional.empty();
      }
      from += part.length();
    }
    return Optional.of(requireNonNullElse(word, middle));
  }
}
