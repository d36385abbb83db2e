package dev.typedmx.internal.api.padding;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * A Long or a Double for each side of each axis.
 *
 * @param rows one for each axis, or one for all; each has a number for each side, or one for both
 */
public record Sides(List<List<? extends Number>> rows) {
  public static Sides of(long all) {
    return new Sides(List.of(List.of(all)));
  }

  public static Sides of(double all) {
    return new Sides(List.of(List.of(all)));
  }

  public static Sides of(long[] pair) {
    return of(new long[][] {pair});
  }

  public static Sides of(double[] pair) {
    return of(new double[][] {pair});
  }

  public static Sides of(long[][] pairs) {
    return new Sides(
        Stream.of(pairs)
            .<List<? extends Number>>map(
                row -> LongStream.of(requireNonNull(row, "a pair")).boxed().toList())
            .toList());
  }

  public static Sides of(double[][] pairs) {
    return new Sides(
        Stream.of(pairs)
            .<List<? extends Number>>map(
                row -> DoubleStream.of(requireNonNull(row, "a pair")).boxed().toList())
            .toList());
  }

  /** Refuses them unless they fit an array with so many axes. */
  void check(String name, int ndim) {
    if ((rows.size() != 1 && rows.size() != ndim)
        || rows.stream().anyMatch(row -> row.isEmpty() || row.size() > 2)) {
      throw new IllegalArgumentException(
          "%s must be one number, one pair, or a pair for each of %s axes, but is %s"
              .formatted(name, ndim, this));
    }
  }

  /** The same, for numbers of elements. */
  void checkCounts(String name, int ndim) {
    check(name, ndim);
    if (rows.stream().flatMap(List::stream).anyMatch(count -> count.longValue() < 0)) {
      throw new IllegalArgumentException(name + " cannot be negative, but is " + this);
    }
  }

  Number at(int axis, Side side) {
    List<? extends Number> row = rows.get(axis % rows.size());
    return row.get(side == Side.BEFORE ? 0 : row.size() - 1);
  }

  @Override
  public String toString() {
    return rows.size() == 1 ? rows.get(0).toString() : rows.toString();
  }

  /** An end of an axis. */
  enum Side {
    BEFORE,
    AFTER
  }
}
