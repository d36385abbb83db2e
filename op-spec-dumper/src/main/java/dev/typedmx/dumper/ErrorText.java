package dev.typedmx.dumper;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the library's error messages. */
final class ErrorText {
  private static final String HEADING = "Possible Arguments:\n----------------";
  private static final Pattern PARAMETER = Pattern.compile("(?md)^(\\w+) : (.*)$");
  private static final Pattern UNSTABLE =
      Pattern.compile(
          "\\[\\d+:\\d+:\\d+] ?|\\S+\\.(?:cc|cpp|cu|cuh|h|hpp):\\d+:? ?| ?0x\\p{XDigit}+");

  private ErrorText() {}

  /** The parameters that the error for an unknown key lists, or null if it is another error. */
  static @Nullable List<Spec.Argument> parameters(String error) {
    int heading = error.indexOf(HEADING);
    if (heading < 0) {
      return null;
    }
    int operator = error.lastIndexOf("\n, in operator ");
    String list = error.substring(heading, operator < 0 ? error.length() : operator);
    List<MatchResult> heads = PARAMETER.matcher(list).results().toList();
    List<Spec.Argument> parameters = new ArrayList<>();
    for (int i = 0; i < heads.size(); i++) {
      MatchResult head = heads.get(i);
      int end = i + 1 < heads.size() ? heads.get(i + 1).start() - 1 : list.length();
      String description = list.substring(head.end(), end).replaceFirst("^\n {4}", "");
      parameters.add(new Spec.Argument(head.group(1), head.group(2), description));
    }
    return parameters;
  }

  /** The first line, without the times, paths and addresses that differ between runs or builds. */
  static String summary(String error) {
    return UNSTABLE
        .matcher(error)
        .replaceAll("")
        .strip()
        .lines()
        .findFirst()
        .orElse("failed")
        .strip();
  }
}
