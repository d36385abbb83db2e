package dev.typedmx.spi;

import dev.typedmx.Shape;
import java.util.function.DoubleBinaryOperator;

/**
 * The words of a rule that read lists of numbers.
 *
 * <p>A list is a {@link Shape}, a {@code double[]} or the text of a tuple. It comes with the bounds
 * of a slice, which work as in Python, so that taking one makes no object.
 */
public abstract class NumberLists {
  /** The upper bound of a slice that runs to the end. */
  // A compile-time constant would get a page on the site, whose own link javadoc breaks.
  protected static final double END = Double.parseDouble("Infinity");

  NumberLists() {}

  /**
   * {@return how many entries a slice has}
   *
   * @param list the list
   * @param from where the slice starts
   * @param to where it ends
   */
  protected static double length(Object list, double from, double to) {
    int count = count(list);
    return Math.max(0, bound(to, count) - bound(from, count));
  }

  /**
   * {@return an entry of a slice, or NaN if it has no such entry}
   *
   * @param list the list
   * @param from where the slice starts
   * @param to where it ends
   * @param index the entry's place; -1 is the last
   */
  protected static double entry(Object list, double from, double to, double index) {
    double length = length(list, from, to);
    double place = index < 0 ? index + length : index;
    if (!(place >= 0 && place < length)) {
      return Double.NaN;
    }
    double at = bound(from, count(list)) + place;
    return fold(list, at, at + 1, 0, (none, entry) -> entry);
  }

  /**
   * {@return the least entry of a slice: infinity if it has none, and NaN if one is NaN}
   *
   * @param list the list
   * @param from where the slice starts
   * @param to where it ends
   */
  protected static double min(Object list, double from, double to) {
    return fold(list, from, to, Double.POSITIVE_INFINITY, Math::min);
  }

  /**
   * {@return the greatest entry of a slice: minus infinity if it has none, and NaN if one is NaN}
   *
   * @param list the list
   * @param from where the slice starts
   * @param to where it ends
   */
  protected static double max(Object list, double from, double to) {
    return fold(list, from, to, Double.NEGATIVE_INFINITY, Math::max);
  }

  /**
   * {@return the product of a slice's entries}
   *
   * @param list the list
   * @param from where the slice starts
   * @param to where it ends
   */
  protected static double product(Object list, double from, double to) {
    return fold(list, from, to, 1, (a, b) -> a * b);
  }

  /**
   * {@return whether two slices have the same entries}
   *
   * @param list one list
   * @param from where its slice starts
   * @param to where that ends
   * @param other the other list
   * @param otherFrom where its slice starts
   * @param otherTo where that ends
   */
  protected static boolean same(
      Object list, double from, double to, Object other, double otherFrom, double otherTo) {
    double length = length(list, from, to);
    boolean same = length == length(other, otherFrom, otherTo);
    for (int i = 0; same && i < length; i++) {
      same = entry(list, from, to, i) == entry(other, otherFrom, otherTo, i);
    }
    return same;
  }

  /**
   * {@return whether a slice names axes of an array, and none twice}
   *
   * @param list the list
   * @param from where the slice starts
   * @param to where it ends
   * @param ndim how many axes the array has
   */
  protected static boolean areAxes(Object list, double from, double to, double ndim) {
    double length = length(list, from, to);
    boolean valid = length <= ndim;
    for (int i = 0; valid && i < length; i++) {
      double axis = entry(list, from, to, i);
      valid = axis >= -ndim && axis < ndim;
      for (int j = 0; valid && j < i; j++) {
        valid = (axis - entry(list, from, to, j)) % ndim != 0;
      }
    }
    return valid;
  }

  /**
   * {@return a slice's entries, for a hand-written check}
   *
   * @param list the list
   * @param from where the slice starts
   * @param to where it ends
   */
  protected static double[] entries(Object list, double from, double to) {
    double[] entries = new double[(int) length(list, from, to)];
    fold(
        list,
        from,
        to,
        0,
        (at, entry) -> {
          entries[(int) at] = entry;
          return at + 1;
        });
    return entries;
  }

  private static double fold(
      Object list, double from, double to, double start, DoubleBinaryOperator step) {
    Object numbers = list instanceof String text ? Recent.numbers(text) : list;
    int count = count(numbers);
    double result = start;
    for (int i = bound(from, count), end = bound(to, count); i < end; i++) {
      double entry =
          numbers instanceof Shape shape ? (double) shape.get(i) : ((double[]) numbers)[i];
      result = step.applyAsDouble(result, entry);
    }
    return result;
  }

  private static int count(Object list) {
    if (list instanceof String text) {
      return Recent.numbers(text).length;
    }
    return list instanceof Shape shape ? shape.ndim() : ((double[]) list).length;
  }

  private static int bound(double index, int count) {
    return (int) Math.max(0, Math.min(count, index < 0 ? index + count : index));
  }
}
