package dev.typedmx.codegen.shapes;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * What is known of a value before the program runs. A boolean is the number 0 or 1.
 *
 * <p>javac starts cold, and linking a record's own {@code equals} or a lambda costs it more than
 * checking a call. So the code that every call passes through has neither.
 */
public sealed interface Value permits Open, Size, Real, Text, Items, Array {
  static Size of(long number) {
    return Size.of(number);
  }

  /** A whole number is a {@link Size}, however it was written. */
  static Value of(double number) {
    return number == Math.rint(number) && Math.abs(number) < 0x1p63
        ? Size.of((long) number)
        : new Real(number);
  }

  static Size of(boolean truth) {
    return Size.of(truth ? 1 : 0);
  }

  /** A constant of an enum, such as a dtype, by its Java name. */
  static Text constant(String name) {
    return new Text(name.toLowerCase(Locale.ROOT));
  }

  /** What holds of a value that may be either. */
  static Value join(Value one, Value other) {
    if (one.equals(other)) {
      return one;
    }
    if (one instanceof Array a && other instanceof Array b) {
      return new Array(join(a.dtype(), b.dtype()), join(a.shape(), b.shape()));
    }
    if (one instanceof Items a && other instanceof Items b) {
      return join(a, b);
    }
    return one.mayBeAbsent() || other.mayBeAbsent() ? Open.PERHAPS : Open.UNKNOWN;
  }

  private static Items join(Items one, Items other) {
    if (one.entries().size() != other.entries().size() || one.gap() != other.gap()) {
      return Items.ANY;
    }
    List<Value> entries = new ArrayList<>();
    for (int i = 0; i < one.entries().size(); i++) {
      entries.add(join(one.entries().get(i), other.entries().get(i)));
    }
    return new Items(entries);
  }

  default boolean mayBeAbsent() {
    return this == Open.NONE || this == Open.PERHAPS;
  }

  /** Whether it is known to be true. */
  default boolean isTrue() {
    return this instanceof Real || (this instanceof Size size && size.isConstant() && !isFalse());
  }

  /** Whether it is known to be false. */
  default boolean isFalse() {
    return this instanceof Size size && size.isConstant() && size.constant() == 0;
  }
}
