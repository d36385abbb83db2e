package dev.typedmx.internal.value;

import dev.typedmx.DType;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.DoubleStream;

/** Writes reals as NumPy does: with the fewest digits that identify each within its dtype. */
public final class RealPrinter {
  private static final int PRECISION = 8;

  private final DType dtype;

  public RealPrinter(DType dtype) {
    this.dtype = dtype;
  }

  /** The element of a 0-d array, with all its digits. */
  public String scalar(double value) {
    if (!Double.isFinite(value)) {
      return special(value);
    }
    double magnitude = Math.abs(value);
    BigDecimal digits = shortest(magnitude);
    if (magnitude == 0 || (magnitude >= 1e-4 && magnitude < 1e16)) {
      return sign(value) + digits.setScale(Math.max(1, digits.scale())).toPlainString();
    }
    return sign(value) + significand(digits).toPlainString() + exponentText(digits, 2);
  }

  /** Elements in one notation and to one width, with their points in line. */
  public List<String> column(double[] values) {
    double[] sizes =
        DoubleStream.of(values)
            .map(Math::abs)
            .filter(v -> v > 0 && Double.isFinite(v))
            .sorted()
            .toArray();
    boolean scientific =
        sizes.length > 0
            && (sizes[sizes.length - 1] >= 1e8
                || sizes[0] < 1e-4
                || round(sizes[sizes.length - 1] / sizes[0]) > 1000);
    BigDecimal[] digits = new BigDecimal[values.length];
    int places = 0;
    int exponentWidth = 2;
    for (int i = 0; i < values.length; i++) {
      digits[i] =
          Double.isFinite(values[i]) ? limited(Math.abs(values[i]), scientific) : BigDecimal.ZERO;
      places = Math.max(places, scientific ? digits[i].precision() - 1 : digits[i].scale());
      exponentWidth =
          Math.max(exponentWidth, Integer.toString(Math.abs(exponent(digits[i]))).length());
    }
    List<String> words = new ArrayList<>();
    for (int i = 0; i < values.length; i++) {
      if (!Double.isFinite(values[i])) {
        words.add(special(values[i]));
      } else if (scientific) {
        // The extra places show the value's true digits, not zeros.
        BigDecimal filled =
            digits[i].precision() > places
                ? digits[i]
                : new BigDecimal(Math.abs(values[i]))
                    .round(new MathContext(places + 1, RoundingMode.HALF_EVEN));
        words.add(
            sign(values[i])
                + withPoint(significand(filled).setScale(places))
                + exponentText(filled, exponentWidth));
      } else {
        // A whole number shows its true digits too.
        BigDecimal plain =
            digits[i].scale() > 0
                ? digits[i]
                : new BigDecimal(Math.abs(values[i])).setScale(0, RoundingMode.HALF_EVEN);
        words.add(sign(values[i]) + withPoint(plain) + " ".repeat(places - plain.scale()));
      }
    }
    return alignRight(words);
  }

  public static List<String> alignRight(List<String> words) {
    int width = words.stream().mapToInt(String::length).max().orElse(0);
    return words.stream().map(word -> " ".repeat(width - word.length()) + word).toList();
  }

  private BigDecimal limited(double magnitude, boolean scientific) {
    BigDecimal digits = shortest(magnitude);
    int scale = PRECISION - (scientific ? exponent(digits) : 0);
    return digits.scale() <= scale
        ? digits
        : new BigDecimal(magnitude).setScale(scale, RoundingMode.HALF_EVEN).stripTrailingZeros();
  }

  // Java 17's own toString is not always the shortest, and knows no 16-bit formats.
  private BigDecimal shortest(double magnitude) {
    BigDecimal exact = new BigDecimal(magnitude);
    for (int length = 1; ; length++) {
      // Just above a power of two the gap is wider, so the farther neighbour may be the one.
      for (RoundingMode mode : List.of(RoundingMode.HALF_EVEN, RoundingMode.UP)) {
        BigDecimal digits = exact.round(new MathContext(length, mode));
        if (round(Double.parseDouble(digits.toString())) == magnitude) {
          return digits.stripTrailingZeros();
        }
      }
    }
  }

  private double round(double value) {
    return switch (dtype) {
      case FLOAT32 -> (float) value;
      case FLOAT16 -> ShortFloat.FLOAT16.round(value);
      case BFLOAT16 -> ShortFloat.BFLOAT16.round(value);
      default -> value;
    };
  }

  private static int exponent(BigDecimal digits) {
    return digits.precision() - digits.scale() - 1;
  }

  private static BigDecimal significand(BigDecimal digits) {
    return digits.scaleByPowerOfTen(-exponent(digits));
  }

  private static String exponentText(BigDecimal digits, int width) {
    String text = Integer.toString(Math.abs(exponent(digits)));
    return (exponent(digits) < 0 ? "e-" : "e+")
        + "0".repeat(Math.max(0, width - text.length()))
        + text;
  }

  private static String withPoint(BigDecimal digits) {
    return digits.toPlainString() + (digits.scale() > 0 ? "" : ".");
  }

  private static String sign(double value) {
    return Math.copySign(1, value) < 0 ? "-" : "";
  }

  private static String special(double value) {
    return Double.isNaN(value) ? "nan" : sign(value) + "inf";
  }
}
