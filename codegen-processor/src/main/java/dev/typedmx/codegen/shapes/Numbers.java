package dev.typedmx.codegen.shapes;

import dev.typedmx.Extent;
import java.util.List;
import java.util.function.Function;

/**
 * Arithmetic and comparisons. Each gives {@link Open#UNKNOWN} where it cannot tell.
 *
 * <p>A name is taken to be equal to nothing but itself, so that what holds only for some sizes is
 * false. An order is known only if it holds for every size: {@code n >= 3} is unknown.
 */
public final class Numbers {
  private Numbers() {}

  /** An extent, with what its names stand for. */
  public static Value of(Extent extent, Function<String, Value> names) {
    if (extent instanceof Extent.Fixed fixed) {
      return Size.of(fixed.size());
    }
    if (extent instanceof Extent.Named named) {
      return names.apply(named.name());
    }
    if (extent instanceof Extent.Arithmetic sum) {
      return apply(sum.operator(), of(sum.left(), names), of(sum.right(), names));
    }
    return extent == Extent.Open.AXES ? Open.GAP : Open.UNKNOWN;
  }

  public static Value add(Value a, Value b) {
    return apply('+', a, b);
  }

  public static Value subtract(Value a, Value b) {
    return apply('-', a, b);
  }

  public static Value multiply(Value a, Value b) {
    return apply('*', a, b);
  }

  public static Value floorDivide(Value a, Value b) {
    return apply('/', a, b);
  }

  public static Value divide(Value a, Value b) {
    if (isNumber(a) && isNumber(b)) {
      return Value.of(toDouble(a) / toDouble(b));
    }
    return remainder(a, b).isFalse() ? floorDivide(a, b) : Open.UNKNOWN;
  }

  /** With the sign of the dividend, as in Java. Of a name, it is 0 or unknown. */
  public static Value remainder(Value a, Value b) {
    if (isNumber(a) && isNumber(b)) {
      return a instanceof Size x && b instanceof Size y && !y.isFalse()
          ? Size.of(x.constant() % y.constant())
          : Value.of(toDouble(a) % toDouble(b));
    }
    return subtract(a, multiply(floorDivide(a, b), b)).isFalse() ? Size.of(0) : Open.UNKNOWN;
  }

  private static Value apply(char operator, Value a, Value b) {
    if (a instanceof Size x && b instanceof Size y) {
      try {
        return switch (operator) {
          case '+' -> x.plus(y);
          case '-' -> x.minus(y);
          case '*' -> x.times(y);
          default -> x.over(y);
        };
      } catch (ArithmeticException e) {
        // Doubles take over below, where there are no names.
      }
    }
    if (!isNumber(a) || !isNumber(b)) {
      return Open.UNKNOWN;
    }
    double x = toDouble(a);
    double y = toDouble(b);
    return Value.of(
        switch (operator) {
          case '+' -> x + y;
          case '-' -> x - y;
          case '*' -> x * y;
          default -> Math.floor(x / y);
        });
  }

  /** Of numbers, texts, or lists of them. */
  public static Value equal(Value a, Value b) {
    if (a instanceof Items x && b instanceof Items y) {
      return equal(x, y);
    }
    if (a instanceof Text && b instanceof Text) {
      return Value.of(a.equals(b));
    }
    try {
      if (a instanceof Size x && b instanceof Size y) {
        return x.equals(y)
            ? Value.of(true)
            : (x.isConstant() && y.isConstant()) || x.differsFrom(y)
                ? Value.of(false)
                : Open.UNKNOWN;
      }
    } catch (ArithmeticException e) {
      return Open.UNKNOWN;
    }
    return isNumber(a) && isNumber(b) ? Value.of(toDouble(a) == toDouble(b)) : Open.UNKNOWN;
  }

  private static Value equal(Items a, Items b) {
    List<Value> x = a.entries();
    List<Value> y = b.entries();
    int fewestX = x.size() - (a.hasKnownLength() ? 0 : 1);
    int fewestY = y.size() - (b.hasKnownLength() ? 0 : 1);
    if ((a.hasKnownLength() && fewestX < fewestY) || (b.hasKnownLength() && fewestY < fewestX)) {
      return Value.of(false);
    }
    boolean whole = a.hasKnownLength() && b.hasKnownLength();
    Value all = whole ? Value.of(true) : Open.UNKNOWN;
    for (int i = 0; i < Math.min(fewestX, fewestY); i++) {
      all = and(all, equal(Lists.entry(a, i), Lists.entry(b, i)));
      all = whole ? all : and(all, equal(Lists.entry(a, -1 - i), Lists.entry(b, -1 - i)));
    }
    return all;
  }

  public static Value less(Value a, Value b) {
    return exceeds(b, a, 1);
  }

  public static Value atMost(Value a, Value b) {
    return exceeds(b, a, 0);
  }

  /** Whether {@code a - b} is at least a margin, which is 0 or 1. */
  private static Value exceeds(Value a, Value b, int margin) {
    try {
      if (a instanceof Size x && b instanceof Size y) {
        if (x.isConstant() && y.isConstant()) {
          return Value.of(Long.compare(x.constant(), y.constant()) >= margin);
        }
        return x.minus(y).isAtLeast(margin)
            ? Value.of(true)
            : y.minus(x).isAtLeast(1L - margin) ? Value.of(false) : Open.UNKNOWN;
      }
    } catch (ArithmeticException e) {
      return Open.UNKNOWN;
    }
    return isNumber(a) && isNumber(b)
        ? Value.of(margin == 0 ? toDouble(a) >= toDouble(b) : toDouble(a) > toDouble(b))
        : Open.UNKNOWN;
  }

  public static Value min(Value a, Value b) {
    return atMost(a, b).isTrue() ? a : atMost(b, a).isTrue() ? b : Open.UNKNOWN;
  }

  public static Value max(Value a, Value b) {
    return atMost(a, b).isTrue() ? b : atMost(b, a).isTrue() ? a : Open.UNKNOWN;
  }

  public static Value not(Value a) {
    return a.isTrue() || a.isFalse() ? Value.of(a.isFalse()) : Open.UNKNOWN;
  }

  public static Value and(Value a, Value b) {
    return a.isFalse() || b.isFalse()
        ? Value.of(false)
        : a.isTrue() && b.isTrue() ? Value.of(true) : Open.UNKNOWN;
  }

  public static Value or(Value a, Value b) {
    return not(and(not(a), not(b)));
  }

  /** Whether it is one known number. */
  public static boolean isNumber(Value value) {
    return value instanceof Real || (value instanceof Size size && size.isConstant());
  }

  /** The number, if it {@link #isNumber}. */
  public static double toDouble(Value value) {
    return value instanceof Real real ? real.value() : (double) ((Size) value).constant();
  }
}
