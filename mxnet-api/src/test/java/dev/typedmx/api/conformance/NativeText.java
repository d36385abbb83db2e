package dev.typedmx.api.conformance;

import com.google.common.primitives.Ints;
import dev.typedmx.DType;
import dev.typedmx.Shape;
import dev.typedmx.StorageType;
import dev.typedmx.codegen.model.Argument;
import dev.typedmx.codegen.model.ValueType;
import dev.typedmx.codegen.model.ValueType.Plain;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads parameter values in the many ways that the library lets them be written. */
final class NativeText {
  private static final Pattern GROUP = Pattern.compile("[(\\[]([^()\\[\\]]*)[)\\]]");

  private NativeText() {}

  /**
   * The Java value for a text. An enum comes as the name of its constant.
   *
   * @throws IllegalArgumentException if the type has no such value
   */
  static Object value(Argument argument, String text) {
    ValueType type = argument.type();
    if (type instanceof ValueType.Choice choice) {
      return choice.members().stream()
          .filter(member -> member.text().equals(text))
          .findFirst()
          .orElseThrow(IllegalArgumentException::new)
          .constant();
    }
    if (!(type instanceof Plain plain)) {
      return DType.valueOf(text.toUpperCase(Locale.ROOT));
    }
    return switch (plain) {
      case BOOLEAN -> bool(text) != argument.negated();
      case INT, INT_COUNT -> Ints.checkedCast(integer(only(text)));
      case LONG, LONG_COUNT, WHOLE_DOUBLE -> integer(only(text));
      case FLOAT, DOUBLE, NULLABLE_FLOAT, NULLABLE_DOUBLE -> real(only(text));
      case TEXT -> text;
      case PATH -> Path.of(text);
      case SHAPE -> Shape.of(integers(text));
      case LONGS -> integers(text);
      case NULLABLE_LONGS ->
          items(text).stream().map(i -> i.equals("None") ? null : integer(i)).toArray(Long[]::new);
      case FLOATS, DOUBLES -> items(text).stream().mapToDouble(NativeText::real).toArray();
      case PAIRS ->
          GROUP.matcher(text).results().map(g -> integers(g.group(1))).toArray(long[][]::new);
      case STORAGE_TYPE -> storageType(text);
      case ARRAY, ARRAYS, BYTES -> throw new AssertionError(argument);
    };
  }

  /** Whether two texts mean one value; null is a parameter with no value at all. */
  static boolean same(String a, String b) {
    if (a == null || b == null || a.equals(b)) {
      return Objects.equals(a, b);
    }
    List<String> left = items(a);
    List<String> right = items(b);
    return left.size() == right.size()
        && IntStream.range(0, left.size()).allMatch(i -> sameItem(left.get(i), right.get(i)));
  }

  static StorageType storageType(String text) {
    return text.equals("default")
        ? StorageType.DENSE
        : StorageType.valueOf(text.toUpperCase(Locale.ROOT));
  }

  static long integer(String text) {
    try {
      return new BigDecimal(text).longValueExact();
    } catch (ArithmeticException e) {
      throw new IllegalArgumentException(e);
    }
  }

  private static boolean sameItem(String a, String b) {
    try {
      // The library prints a default with as few as 6 digits.
      return Math.abs(number(a) - number(b)) <= 1e-5 * Math.abs(number(a));
    } catch (IllegalArgumentException e) {
      return a.equals(b);
    }
  }

  private static double number(String text) {
    return text.matches("(?i)true|false") ? bool(text) ? 1 : 0 : real(text);
  }

  private static boolean bool(String text) {
    if (!text.matches("(?i)true|false|1|0")) {
      throw new IllegalArgumentException(text);
    }
    return text.matches("(?i)true|1");
  }

  private static double real(String text) {
    return Double.parseDouble(
        text.replaceFirst("(?i)inf(?:inity)?", "Infinity").replaceFirst("(?i)nan", "NaN"));
  }

  private static long[] integers(String text) {
    return items(text).stream().mapToLong(NativeText::integer).toArray();
  }

  private static String only(String text) {
    List<String> items = items(text);
    if (items.size() != 1) {
      throw new IllegalArgumentException(text);
    }
    return items.get(0);
  }

  private static List<String> items(String text) {
    return Stream.of(text.split("[()\\[\\],\\s]+", -1)).filter(item -> !item.isEmpty()).toList();
  }
}
