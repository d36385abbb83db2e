package dev.typedmx.internal.value;

import dev.typedmx.Extent;
import dev.typedmx.Shape;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.Stream;

/** Matches a shape against a type's extents, and finds what their names stand for. */
public final class ExtentMatch {
  private ExtentMatch() {}

  /** Whether the shape fits. Names that it settles are added to {@code sizes}. */
  public static boolean fits(List<Extent> extents, Shape shape, Map<String, Long> sizes) {
    int open = extents.indexOf(Extent.Open.AXES);
    if (open < 0 ? shape.ndim() != extents.size() : shape.ndim() < extents.size() - 1) {
      return false;
    }
    try {
      // Plain names first, so that "[n / 2, n]" knows n; then until no more names are settled.
      for (int round = 0, known = -1; round < 2 || known < sizes.size(); round++) {
        known = sizes.size();
        for (int i = 0; i < extents.size(); i++) {
          Extent extent = extents.get(i);
          if (i != open
              && (round > 0 || extent instanceof Extent.Named)
              && !solve(extent, shape.get(open < 0 || i < open ? i : i - extents.size()), sizes)) {
            return false;
          }
        }
      }
      return true;
    } catch (ArithmeticException e) {
      return false;
    }
  }

  /** The names in an extent, from the left. */
  public static Stream<String> names(Extent extent) {
    if (extent instanceof Extent.Arithmetic arithmetic) {
      return Stream.concat(names(arithmetic.left()), names(arithmetic.right()));
    }
    return extent instanceof Extent.Named named ? Stream.of(named.name()) : Stream.empty();
  }

  /** False if no sizes give the extent this value. What has many solutions settles nothing. */
  private static boolean solve(Extent extent, long value, Map<String, Long> sizes) {
    OptionalLong known = extent.value(sizes);
    if (known.isPresent()) {
      return known.getAsLong() == value;
    } else if (extent instanceof Extent.Named named) {
      sizes.put(named.name(), value);
      return value >= 0;
    } else if (extent instanceof Extent.Arithmetic arithmetic) {
      OptionalLong left = arithmetic.left().value(sizes);
      OptionalLong given = left.isPresent() ? left : arithmetic.right().value(sizes);
      if (given.isPresent()) {
        Extent rest = left.isPresent() ? arithmetic.right() : arithmetic.left();
        long other = given.getAsLong();
        return switch (arithmetic.operator()) {
          case '+' -> solve(rest, value - other, sizes);
          case '-' -> solve(rest, left.isPresent() ? other - value : value + other, sizes);
          case '*' ->
              other == 0 ? value == 0 : value % other == 0 && solve(rest, value / other, sizes);
          default -> true;
        };
      }
    }
    return true;
  }
}
