package dev.typedmx.internal.c;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Shortens the errors of users' operators. A library keeps every {@code MX_ERROR_MSG} for ever, and
 * each of its errors lists them all.
 */
public final class PluginMessages {
  private static final Pattern ERROR =
      Pattern.compile("(?s)(.*? operator '([^']*)')\\s*Extension Traceback:(\n\t\\[0] .*)");

  /** For each operator, how many messages its library had at each of its errors. */
  private static final Map<String, NavigableSet<Integer>> COUNTS = new ConcurrentHashMap<>();

  private PluginMessages() {}

  /** Starts on the operators of one library. */
  public static void follow(List<String> operators) {
    NavigableSet<Integer> counts = new ConcurrentSkipListSet<>(List.of(0));
    operators.forEach(operator -> COUNTS.put(operator, counts));
  }

  /** An error's text, without the messages that belong to earlier errors. */
  static String withoutEarlier(String text) {
    Matcher error = ERROR.matcher(text);
    NavigableSet<Integer> counts = error.matches() ? COUNTS.get(error.group(2)) : null;
    if (counts == null) {
      return text;
    }
    List<String> messages = List.of(error.group(3).split("\n\t\\[\\d+] ", -1));
    int count = messages.size() - 1;
    if (!counts.add(count)) {
      return error.group(1)
          + ". Its library's last message, which may be an earlier call's: "
          + messages.get(count).strip();
    }
    return messages.stream()
        .skip(counts.headSet(count, false).last() + 1L)
        .map(String::strip)
        .collect(joining("\n", error.group(1) + ": ", ""));
  }
}
