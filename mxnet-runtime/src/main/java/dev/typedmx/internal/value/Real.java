package dev.typedmx.internal.value;

import java.math.BigDecimal;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/**
 * A number, with a text that the library's parser of {@code float} and {@code double} parameters
 * reads as exactly that number.
 *
 * <p>That parser is not correctly rounded: it adds the whole part to the fraction, then multiplies
 * or divides by a power of ten that it builds up step by step, rounding each time. So we repeat its
 * arithmetic, and try one exponent after another until the roundings land on the number.
 *
 * <p>A few operators use the C library's parser, which is correctly rounded but expects the
 * locale's decimal mark. So we prefer a text that is right for both, and has no mark.
 */
public record Real(double value, String text) {
  private static final int DIGITS = 19;

  /** The number with its text for a {@code double} parameter, or null if there is none. */
  public static @Nullable Real ofDouble(double value) {
    String text = Parser.DOUBLE.textFor(value);
    return text == null ? null : new Real(value, text);
  }

  /** The number with its text for a {@code float} parameter, or null if there is none. */
  public static @Nullable Real ofFloat(double value) {
    String text = Parser.FLOAT.textFor((float) value);
    return text == null ? null : new Real(value, text);
  }

  /** What to send for a key or a value. */
  public static String textOf(Object entry) {
    return entry instanceof Real real ? real.text : (String) entry;
  }

  /** The number as a person would write it, for messages. */
  @Override
  public String toString() {
    return Double.toString(value);
  }

  private enum Parser {
    FLOAT(38, 10, 0x1p24, 3.4028234f, 1.1754943f),
    DOUBLE(308, 22, 0x1p53, 1.7976931348623157, 2.2250738585072014);

    private final int maxExponent;
    // Powers of ten up to this one, and integers below exactLimit, need no rounding.
    private final int exactExponent;
    private final double exactLimit;
    // The significands that the parser takes with its largest and smallest exponent.
    private final double largest;
    private final double smallest;

    Parser(int maxExponent, int exactExponent, double exactLimit, double largest, double smallest) {
      this.maxExponent = maxExponent;
      this.exactExponent = exactExponent;
      this.exactLimit = exactLimit;
      this.largest = largest;
      this.smallest = smallest;
    }

    @Nullable String textFor(double value) {
      if (Double.isNaN(value)) {
        return "nan";
      }
      double magnitude = Math.abs(value);
      String text = Double.isInfinite(value) ? "inf" : shortText(magnitude);
      text = text == null ? search(magnitude) : text;
      return text != null && Math.copySign(1, value) < 0 ? "-" + text : text;
    }

    /** One division of exact operands is correctly rounded, which covers what people type. */
    private @Nullable String shortText(double value) {
      double scale = 1;
      for (int e = 0; e <= exactExponent && value * scale < exactLimit; e++, scale *= 10) {
        double digits = Math.rint(value * scale);
        if (round(digits / scale) == value) {
          return e == 0 ? Long.toString((long) digits) : (long) digits + "e-" + e;
        }
      }
      return null;
    }

    private @Nullable String search(double value) {
      String fallback = null;
      int magnitude = (int) Math.floor(Math.log10(value));
      int last = Math.min(magnitude + DIGITS, maxExponent);
      for (int e = Math.max(magnitude - DIGITS + 1, -maxExponent); e <= last; e++) {
        double scale = scale(Math.abs(e));
        double nearest = round(e < 0 ? value * scale : value / scale);
        double ulp = this == FLOAT ? Math.ulp((float) nearest) : Math.ulp(nearest);
        for (double significand :
            new double[] {nearest, nearest + ulp, nearest - ulp, nearest - ulp / 2}) {
          if (significand < 0x1p63 && applyExponent(round(significand), e, scale) == value) {
            String digits =
                new BigDecimal(round(significand))
                    .setScale(DIGITS, RoundingMode.HALF_EVEN)
                    .stripTrailingZeros()
                    .toPlainString();
            if (applyExponent(parseDigits(digits), e, scale) == value) {
              String text = digits + "e" + e;
              if ((this == FLOAT ? Float.parseFloat(text) : Double.parseDouble(text)) == value) {
                return text;
              }
              fallback = fallback == null ? text : fallback;
            }
          }
        }
      }
      return fallback;
    }

    private double parseDigits(String digits) {
      int point = digits.indexOf('.');
      long whole = Long.parseLong(point < 0 ? digits : digits.substring(0, point));
      double value = this == FLOAT ? (float) whole : (double) whole;
      if (point < 0) {
        return value;
      }
      String fraction = digits.substring(point + 1);
      return round(value + round(Double.parseDouble(fraction) / Math.pow(10, fraction.length())));
    }

    /** Gives NaN where the parser reports a range error. */
    private double applyExponent(double significand, int exponent, double scale) {
      if ((exponent == maxExponent && significand > largest)
          || (exponent == -maxExponent && significand < smallest)) {
        return Double.NaN;
      }
      return round(exponent < 0 ? significand / scale : significand * scale);
    }

    private double scale(int exponent) {
      double scale = 1;
      for (int i = 0; i < exponent / 8; i++) {
        scale = round(scale * 1e8);
      }
      for (int i = 0; i < exponent % 8; i++) {
        scale = round(scale * 10);
      }
      return scale;
    }

    private double round(double value) {
      return this == FLOAT ? (float) value : value;
    }
  }
}
