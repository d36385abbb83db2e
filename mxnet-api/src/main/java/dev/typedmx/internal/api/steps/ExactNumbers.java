package dev.typedmx.internal.api.steps;

import dev.typedmx.DType;
import dev.typedmx.spi.Request;
import java.util.List;

/** Refuses the numbers that Java or the library would round, where an array is to hold integers. */
public final class ExactNumbers {
  private static final List<String> ELEMENTS =
      List.of(
          "start",
          "stop",
          "step",
          "start_double",
          "stop_double",
          "on_value",
          "off_value",
          "to_begin_scalar",
          "to_end_scalar");

  private ExactNumbers() {}

  /**
   * Refuses a call whose numbers may have been rounded on their way into an integer array.
   *
   * @param request the call
   * @param dtype the dtype of its result
   */
  public static void check(Request request, DType dtype) {
    for (String key : ELEMENTS) {
      String text = request.parameter(key);
      if (text != null && !dtype.isFloatingPoint()) {
        checkBelow(53, key.replaceFirst("_(double|scalar)$", ""), Double.parseDouble(text), dtype);
        if (key.endsWith("_value")) {
          Promotion.checkHeld(key, Double.parseDouble(text), dtype);
        }
      }
    }
  }

  /** Refuses a number with more bits than reach an integer array. */
  public static void checkBelow(int bits, String what, double value, DType dtype) {
    if (!(Math.abs(value) < Math.scalb(1.0, bits))) {
      throw new IllegalArgumentException(
          "%s must be below 2^%s to reach an array of %s exactly, but is %s"
              .formatted(what, bits, dtype, value));
    }
  }
}
