package dev.typedmx.ffi;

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
    String operator = function.replace('.', '_');
    return switch (function) {
      case "_npi.zeros", "_npi.ones" ->
          new OperatorCall(operator, Map.of("shape", tuple(at(arguments, 0))));
      case "_npi.take" ->
          new OperatorCall(
              operator,
              Map.of("axis", at(arguments, 2) instanceof Long axis ? axis.toString() : "0"));
      case "_npi.split" -> new OperatorCall(operator, cuts(at(arguments, 1)));
      case "_npi.tensordot" ->
          at(arguments, 2) instanceof Long count
              ? new OperatorCall(operator + "_int_axes", Map.of("axes", count.toString()))
              : new OperatorCall(operator, summedAxes(at(arguments, 2)));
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

  /** An argument as a number or a list of them, if it is either. */
  private static @Nullable Object at(@Nullable Object[] arguments, int position) {
    Object value = position < arguments.length ? arguments[position] : null;
    return value instanceof Map ? null : Arguments.sought(value);
  }
}
