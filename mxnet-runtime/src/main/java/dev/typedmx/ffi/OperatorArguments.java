package dev.typedmx.ffi;

import static dev.typedmx.ffi.Convention.require;

import dev.typedmx.Shape;
import dev.typedmx.internal.value.OperatorFacts;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** What the functions that run operators assume of their arrays and tuples, and do not check. */
final class OperatorArguments {
  private static final Map<String, List<String>> LEADING = OperatorFacts.table("leading");
  private static final Map<String, List<String>> TRAILING = OperatorFacts.table("trailing");
  private static final List<String> REAL_TUPLES = OperatorFacts.words("functions.realTuples");
  private static final List<String> NESTED_TUPLES = OperatorFacts.words("functions.nestedTuples");

  private OperatorArguments() {}

  static void check(String name, @Nullable Object[] arguments) {
    String bare = name.substring(name.indexOf('.') + 1);
    int needed =
        Math.max(
            count(LEADING, bare, arguments).orElse(1),
            arguments.length - count(TRAILING, bare, arguments).orElse(arguments.length));
    for (int i = 0; i < needed; i++) {
      require(
          i < arguments.length && arguments[i] != null,
          name,
          "a value other than null as argument " + i);
    }
    Class<?> type = REAL_TUPLES.contains(bare) ? Double.class : Long.class;
    for (int i = 0; i < arguments.length; i++) {
      Object value = arguments[i];
      if (value instanceof List || value instanceof Shape) {
        boolean nested =
            NESTED_TUPLES.contains(bare)
                && value instanceof List<?> rows
                && rows.stream().allMatch(row -> isTuple(row, type));
        require(
            nested || isTuple(value, type),
            name,
            "only " + (type == Long.class ? "integers" : "reals") + " in argument " + i);
      } else {
        require(
            !(value instanceof MXObject) || value instanceof MXString,
            name,
            "a plain number or a list as argument " + i);
      }
    }
  }

  /** The greatest count that a table gives a call. */
  private static OptionalInt count(
      Map<String, List<String>> table, String name, @Nullable Object[] arguments) {
    return table.entrySet().stream()
        .filter(row -> row.getValue().contains(name) && applies(row.getKey(), arguments))
        .mapToInt(row -> Integer.parseInt(row.getKey().split("\\.", -1)[0]))
        .max();
  }

  /**
   * Whether a call meets the condition that follows the first word of a table's key, if any does.
   */
  static boolean applies(String key, @Nullable Object[] arguments) {
    String[] words = key.split("\\.", -1);
    if (words.length == 1) {
      return true;
    }
    int number = Integer.parseInt(words[2]);
    Object argument = at(arguments, number < 0 ? arguments.length + number : number);
    boolean set = argument instanceof Long flag && flag != 0;
    return switch (words[1]) {
      case "set" -> set;
      case "unset" -> !set;
      case "count" -> arguments.length == number;
      case "integer" -> argument instanceof Long;
      case "list" -> argument instanceof List;
      case "pair" -> argument instanceof List<?> list && list.size() == 2;
      default -> throw new AssertionError(key);
    };
  }

  /** An argument as a number or a list of them, if it is either. */
  static @Nullable Object at(@Nullable Object[] arguments, int position) {
    Object value = position >= 0 && position < arguments.length ? arguments[position] : null;
    return value instanceof Map ? null : Arguments.sought(value);
  }

  private static boolean isTuple(@Nullable Object value, Class<?> type) {
    return value instanceof List<?> list
        ? list.stream().map(Arguments::canonical).allMatch(type::isInstance)
        : value instanceof Shape && type == Long.class;
  }
}
