package dev.typedmx.internal.api.help;

import static dev.typedmx.internal.api.NearNames.letters;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** How well an entry answers a query, from the best down. The site's search ranks alike. */
enum Match {
  NAME,
  OTHER_NAME,
  START,
  PART,
  MINOR_PART,
  SUMMARY,
  NONE;

  private static final int SHORTEST_PART = 3;

  static Match of(HelpEntry entry, String query) {
    String wanted = letters(query);
    // The underscore of a private name tells it from the public one.
    if (query.startsWith("_") && entry.nativeNames().contains(query)) {
      return NAME;
    }
    List<String> java = entry.javaNames().stream().map(name -> letters(name)).toList();
    List<String> other = entry.otherNames().stream().map(name -> letters(name)).toList();
    if (java.contains(wanted) || other.contains(wanted)) {
      return java.contains(wanted) && !query.startsWith("_") ? NAME : OTHER_NAME;
    } else if (wanted.length() < SHORTEST_PART) {
      return NONE;
    }
    List<String> own =
        Stream.concat(java.stream(), other.stream())
            .filter(name -> name.contains(".") == wanted.contains("."))
            .toList();
    if (own.stream().anyMatch(name -> name.contains(wanted))) {
      if (entry.isMinor()) {
        return MINOR_PART;
      }
      return own.stream().anyMatch(name -> name.startsWith(wanted)) ? START : PART;
    }
    String summary = " " + entry.summary().toLowerCase(Locale.ROOT);
    return Stream.of(wanted.split(" +")).allMatch(word -> summary.contains(" " + word))
        ? SUMMARY
        : NONE;
  }
}
