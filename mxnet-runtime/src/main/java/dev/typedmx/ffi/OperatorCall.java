package dev.typedmx.ffi;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The call of an operator that a packed function makes of its arguments, which have no names.
 *
 * @param operator its native name
 * @param parameters those that are known, which for most functions is none
 */
record OperatorCall(String operator, Map<String, String> parameters) {
  static OperatorCall of(String function, @Nullable Object[] arguments) {
    List<?> given = Arrays.stream(arguments).map(Arguments::sought).toList();
    Object first = at(given, 0);
    Object second = at(given, 1);
    Object third = at(given, 2);
    String operator = function.replace('.', '_');
    return switch (function) {
      case "_npi.zeros", "_npi.ones" -> new OperatorCall(operator, Map.of("shape", tuple(first)));
      case "_npi.take" ->
          new OperatorCall(
              operator, Map.of("axis", third instanceof Long ? third.toString() : "0"));
      case "_npi.split" -> new OperatorCall(operator, cuts(second));
      case "_npi.tensordot" ->
          third instanceof Long count
              ? new OperatorCall(operator + "_int_axes", Map.of("axes", count.toString()))
              : new OperatorCall(operator, summedAxes(third));
      default -> new OperatorCall(operator, Map.of());
    };
  }

  /** The operator takes the start of every part, and the function leaves out the first. */
  private static Map<String, String> cuts(@Nullable Object given) {
    return given instanceof List<?> starts
        ? Map.of(
            "sections",
            "0",
            "indices",
            tuple(Stream.concat(Stream.of(0), starts.stream()).toList()))
        : Map.of("sections", String.valueOf(given), "indices", "()");
  }

  private static Map<String, String> summedAxes(@Nullable Object given) {
    return given instanceof List<?> pair && pair.size() == 2
        ? Map.of("a_axes_summed", tuple(pair.get(0)), "b_axes_summed", tuple(pair.get(1)))
        : Map.of();
  }

  private static String tuple(@Nullable Object value) {
    return value instanceof List ? value.toString() : "[" + value + "]";
  }

  private static @Nullable Object at(List<?> arguments, int position) {
    return position < arguments.size() ? arguments.get(position) : null;
  }
}
