package dev.typedmx.internal.api.steps;

import dev.typedmx.DType;
import dev.typedmx.spi.Request;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Reads back the parameters of a request, as a generated method or Python spells them.
 *
 * @param request the call
 */
public record Parameters(Request request) {
  private static final Pattern INTEGER = Pattern.compile("-?\\d+");
  private static final Pattern TUPLE = Pattern.compile("[(\\[][^()\\[\\]]*[)\\]]");

  /**
   * {@return whether a parameter was given, and is not None}
   *
   * @param key the parameter's native name
   */
  public boolean has(String key) {
    String text = request.parameter(key);
    return text != null && !text.equals("None");
  }

  public String text(String key, String unset) {
    return Objects.requireNonNullElse(request.parameter(key), unset);
  }

  public boolean flag(String key, boolean unset) {
    if (!has(key)) {
      return unset;
    }
    return switch (text(key).toLowerCase(Locale.ROOT)) {
      case "true", "1" -> true;
      case "false", "0" -> false;
      default ->
          throw new IllegalArgumentException(
              "%s needs %s to be true or false, but it is %s"
                  .formatted(request.operator(), key, text(key)));
    };
  }

  public long integer(String key) {
    return Long.parseLong(text(key).replace("L", ""));
  }

  public long integer(String key, long unset) {
    return has(key) ? integer(key) : unset;
  }

  public double real(String key, double unset) {
    return has(key) ? parse(text(key)) : unset;
  }

  /** A Long or a Double, as the caller's argument was. */
  public Number number(String key) {
    if (isInteger(key)) {
      return integer(key);
    }
    return parse(text(key));
  }

  public boolean isInteger(String key) {
    // Most are tuples, which are told without making a matcher.
    return has(key) && !text(key).startsWith("(") && INTEGER.matcher(text(key)).matches();
  }

  /**
   * {@return a tuple of integers, or a single one}
   *
   * @param key the parameter's native name
   */
  public long[] integers(String key) {
    return integersIn(text(key));
  }

  /** A tuple of tuples of integers, or a single integer. */
  public List<long[]> rows(String key) {
    return isInteger(key)
        ? List.of(integers(key))
        : TUPLE.matcher(text(key)).results().map(row -> integersIn(row.group())).toList();
  }

  public double[] reals(String key) {
    return Stream.of(text(key).split("[()\\[\\], ]", -1))
        .filter(item -> !item.isEmpty())
        .mapToDouble(Parameters::parse)
        .toArray();
  }

  public DType dtype(DType unset) {
    return has("dtype") ? DType.valueOf(text("dtype").toUpperCase(Locale.ROOT)) : unset;
  }

  private String text(String key) {
    return Objects.requireNonNull(request.parameter(key), key).strip();
  }

  private static long[] integersIn(String text) {
    return INTEGER
        .matcher(text)
        .results()
        .mapToLong(item -> Long.parseLong(item.group()))
        .toArray();
  }

  /** A graph's nodes spell what is not finite as Python does. */
  private static double parse(String text) {
    return switch (text) {
      case "inf" -> Double.POSITIVE_INFINITY;
      case "-inf" -> Double.NEGATIVE_INFINITY;
      case "nan" -> Double.NaN;
      default -> Double.parseDouble(text);
    };
  }
}
