package dev.typedmx.api;

import static java.util.Objects.requireNonNull;

import dev.typedmx.NDArray;
import dev.typedmx.internal.api.indexing.Subscript;
import org.jspecify.annotations.Nullable;

/**
 * One of the comma-separated parts between NumPy's square brackets, for {@link MX#get} and {@link
 * MX#set(NDArray, NDArray, Index...) MX.set}.
 *
 * <pre>{@code
 * mx.get(a, Index.at(0), Index.range(2, 6));           // a[0, 2:6]
 * mx.get(a, Index.ellipsis(), Index.all().step(-1));   // a[..., ::-1]
 * mx.set(a, 0, Index.mask(mx.np().less(a, 0)));        // a[a < 0] = 0
 * }</pre>
 *
 * <p>Negative positions count from the end. Axes that no index reaches are taken whole. An index is
 * immutable, and does not own an array that it is given.
 */
public sealed interface Index permits Index.Range, OpaqueIndex {
  /**
   * {@return one position, as in {@code a[2]}} The result loses the axis.
   *
   * @param position which must exist
   */
  static Index at(long position) {
    return new OpaqueIndex(new Subscript.At(position));
  }

  /** {@return a whole axis, as in {@code a[:]}} */
  static Range all() {
    return new Range(null, null, 1);
  }

  /**
   * {@return the positions between two bounds, as in {@code a[2:6]}}
   *
   * @param start the first position
   * @param stop where to end, which is left out
   */
  static Range range(long start, long stop) {
    return new Range(start, stop, 1);
  }

  /**
   * {@return evenly spaced positions between two bounds, as in {@code a[2:6:2]}}
   *
   * @param start the first position
   * @param stop where to end, which is left out
   * @param step the distance from each position to the next; negative to go backwards
   * @throws IllegalArgumentException if the step is 0
   */
  static Range range(long start, long stop, long step) {
    return new Range(start, stop, step);
  }

  /**
   * {@return the positions from one onwards, as in {@code a[2:]}}
   *
   * @param start the first position
   */
  static Range from(long start) {
    return new Range(start, null, 1);
  }

  /**
   * {@return the positions that come before one, as in {@code a[:6]}}
   *
   * @param stop where to end, which is left out
   */
  static Range to(long stop) {
    return new Range(null, stop, 1);
  }

  /** {@return an added axis of extent 1, as in {@code a[None]}} */
  static Index newAxis() {
    return new OpaqueIndex(Subscript.Marker.NEW_AXIS);
  }

  /** {@return all the axes that the other indices leave, as in {@code a[..., 0]}} */
  static Index ellipsis() {
    return new OpaqueIndex(Subscript.Marker.ELLIPSIS);
  }

  /**
   * {@return a list of positions, as in {@code a[[2, 0, 2]]}}
   *
   * @param positions in any order, and with any repeats
   */
  static Index array(long... positions) {
    return new OpaqueIndex(new Subscript.Listed(positions.clone()));
  }

  /**
   * {@return an array of positions, as in {@code a[rows]}} Its shape replaces the axis.
   *
   * <p>Several index arrays and masks are broadcast together, and pick one element for each place
   * in their common shape. That shape comes first in the result if a range, a new axis or an
   * ellipsis stands between any two of them, or between one and an {@link #at}.
   *
   * @param positions of an integer dtype
   */
  static Index array(NDArray positions) {
    return new OpaqueIndex(new Subscript.Positions(requireNonNull(positions, "positions")));
  }

  /**
   * {@return the places where a mask is true, as in {@code a[a > 0]}} They become one axis.
   *
   * @param mask of dtype bool, with the extents of the one or more axes that it stands for
   */
  static Index mask(NDArray mask) {
    return new OpaqueIndex(new Subscript.Mask(requireNonNull(mask, "mask")));
  }

  /** Evenly spaced positions. Bounds beyond the axis are moved to its ends, so it may be empty. */
  final class Range implements Index {
    final Subscript.Slice slice;

    private Range(@Nullable Long start, @Nullable Long stop, long step) {
      if (step == 0) {
        throw new IllegalArgumentException("The step of a range cannot be 0");
      }
      slice = new Subscript.Slice(start, stop, step);
    }

    /**
     * {@return a range with these bounds and another step} With a negative step, an open start is
     * the last position, and an open stop is past the first.
     *
     * @param step the distance from each position to the next; negative to go backwards
     * @throws IllegalArgumentException if it is 0
     */
    public Range step(long step) {
      return new Range(slice.start(), slice.stop(), step);
    }
  }
}
