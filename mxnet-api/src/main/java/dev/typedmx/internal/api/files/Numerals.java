package dev.typedmx.internal.api.files;

import dev.typedmx.DType;
import java.math.BigDecimal;
import java.util.regex.Pattern;

/** Reads decimal numbers whole and exactly. A refusal's message completes a sentence about one. */
final class Numerals {
  private static final Pattern DECIMAL =
      Pattern.compile("[-+]?+(?:\\d++(?:\\.\\d*+)?+|\\.\\d++)(?:[eE][-+]?+\\d{1,9})?");
  private static final Pattern NAN = Pattern.compile("(?i)[-+]?nan");
  private static final Pattern INFINITY = Pattern.compile("(?i)[-+]?inf(?:inity)?");
  private static final int LONGEST_INTEGER = 400;

  private Numerals() {}

  static boolean isNumber(String text) {
    return DECIMAL.matcher(text).matches()
        || NAN.matcher(text).matches()
        || INFINITY.matcher(text).matches();
  }

  static boolean isNan(String text) {
    return NAN.matcher(text).matches();
  }

  /** The nearest float32 or float64. */
  static double real(String text, DType dtype) {
    if (DECIMAL.matcher(text).matches()) {
      double value = dtype == DType.FLOAT32 ? Float.parseFloat(text) : Double.parseDouble(text);
      if (Double.isInfinite(value)) {
        throw new NumberFormatException("is too large for " + dtype.numpyName());
      }
      return value;
    }
    if (INFINITY.matcher(text).matches()) {
      return text.startsWith("-") ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
    }
    if (NAN.matcher(text).matches()) {
      return Double.NaN;
    }
    throw new NumberFormatException("is not a number");
  }

  /** An int32 or an int64, which may be written as {@code 3.0} or {@code 1e3}. */
  static long whole(String text, DType dtype) {
    if (text.length() > LONGEST_INTEGER || !DECIMAL.matcher(text).matches()) {
      throw new NumberFormatException("is not a whole number");
    }
    try {
      BigDecimal value = new BigDecimal(text);
      return dtype == DType.INT32 ? value.intValueExact() : value.longValueExact();
    } catch (ArithmeticException e) {
      throw new NumberFormatException("is not a whole number that " + dtype.numpyName() + " holds");
    }
  }
}
