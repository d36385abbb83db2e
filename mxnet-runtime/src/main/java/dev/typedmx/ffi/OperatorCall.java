package dev.typedmx.ffi;

import dev.typedmx.internal.value.OperatorFacts;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The call of an operator that a packed function makes of its arguments, which have no names.
 *
 * @param operator its native name
 * @param parameters those that are known, which for most functions is none
 */
record OperatorCall(String operator, Map<String, String> parameters) {
  private static final Map<String, List<String>> CALLS = OperatorFacts.table("call");
  private static final Pattern ARGUMENT = Pattern.compile("\\{(\\d)(?:\\.(\\d))?}");

  static OperatorCall of(String function, @Nullable Object[] arguments) {
    String bare = function.substring(function.indexOf('.') + 1);
    List<String> words = List.of(function.replace('.', '_'));
    for (Map.Entry<String, List<String>> row : CALLS.entrySet()) {
      if ((row.getKey() + ".").startsWith(bare + ".")
          && OperatorArguments.applies(row.getKey(), arguments)) {
        words = row.getValue();
      }
    }
    Map<String, String> parameters = new HashMap<>();
    for (String word : words.subList(1, words.size())) {
      String[] parts = word.split("=", 2);
      parameters.put(
          parts[0], ARGUMENT.matcher(parts[1]).replaceAll(found -> text(found, arguments)));
    }
    return new OperatorCall(words.get(0), parameters);
  }

  private static String text(MatchResult place, @Nullable Object[] arguments) {
    Object value = OperatorArguments.at(arguments, Integer.parseInt(place.group(1)));
    if (place.group(2) != null && value instanceof List<?> items) {
      value = items.get(Integer.parseInt(place.group(2)));
    }
    return Matcher.quoteReplacement(String.valueOf(value));
  }
}
