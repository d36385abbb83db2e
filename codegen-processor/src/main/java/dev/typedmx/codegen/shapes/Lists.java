package dev.typedmx.codegen.shapes;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Operations on lists that may have a gap. Places count from the end if they are negative. */
public final class Lists {
  /** The longest list that is written out from a count. */
  public static final int LONGEST = 256;

  private Lists() {}

  /** An entry; {@link Real#MISSING} if there is none. */
  public static Value entry(Items list, long index) {
    int place = place(list, index);
    return place >= 0
        ? list.entries().get(place)
        : list.hasKnownLength() ? Real.MISSING : Open.UNKNOWN;
  }

  /** Where an entry is among those that are written, or -1. */
  private static int place(Items list, long index) {
    int size = list.entries().size();
    int gap = list.gap();
    long place = index < 0 ? index + size : index;
    boolean reached = gap < 0 || (index < 0 ? place > gap : place < gap);
    return reached && place >= 0 && place < size ? (int) place : -1;
  }

  /** A slice, as in Python. {@link Long#MAX_VALUE} is the end. */
  public static Items slice(Items list, long from, long to) {
    int size = list.entries().size();
    int gap = list.gap();
    int start = bound(from, size);
    int end = bound(to, size);
    if (gap < 0) {
      return new Items(list.entries().subList(start, Math.max(start, end)));
    }
    boolean startKnown = from < 0 ? start > gap : start <= gap;
    boolean endKnown = to == Long.MAX_VALUE || (to < 0 ? end > gap : end <= gap);
    if (startKnown && endKnown && start <= end) {
      return new Items(list.entries().subList(start, end));
    }
    // A bound that lies in the gap, or beyond it, may cut into what is on the other side.
    return Items.ANY;
  }

  private static int bound(long index, int size) {
    return (int) Math.max(0, Math.min(size, index < 0 ? index + size : index));
  }

  public static Value product(Items list) {
    Value product = Size.of(1);
    for (Value entry : list.entries()) {
      if (entry.isFalse()) {
        return entry;
      }
      product = Numbers.multiply(product, entry);
    }
    return product;
  }

  public static Value sum(Items list) {
    Value sum = Size.of(0);
    for (Value entry : list.entries()) {
      sum = Numbers.add(sum, entry);
    }
    return sum;
  }

  /** A list of one entry, some number of times. */
  public static Items repeated(Value entry, Value count) {
    return count instanceof Size size && size.isConstant() && size.constant() <= LONGEST
        ? new Items(Collections.nCopies((int) Math.max(0, size.constant()), entry))
        : Items.ANY;
  }

  /** A list with other entries, perhaps none, in the place of each that is named. */
  public static Items spliced(Items list, Items places, Items others) {
    boolean[] chosen = new boolean[list.entries().size()];
    for (Value index : places.entries()) {
      int place =
          index instanceof Size size && size.isConstant() ? place(list, size.constant()) : -1;
      if (place < 0) {
        Value growth = Numbers.subtract(others.length(), Size.of(1));
        // Several places may be one and the same.
        Value added =
            growth.isFalse() || places.length().equals(Size.of(1)) ? growth : Open.UNKNOWN;
        return repeated(Open.UNKNOWN, Numbers.add(list.length(), added));
      }
      chosen[place] = true;
    }
    List<Value> entries = new ArrayList<>();
    for (int i = 0; i < chosen.length; i++) {
      entries.addAll(chosen[i] ? others.entries() : list.entries().subList(i, i + 1));
    }
    return new Items(entries);
  }

  /** Whether the entries are axes of an array of this rank, and none comes twice. */
  public static Value areAxes(Items axes, Value ndim) {
    if (!(ndim instanceof Size rank) || !rank.isConstant()) {
      return Open.UNKNOWN;
    }
    Value valid = Value.of(true);
    List<Long> seen = new ArrayList<>();
    for (Value entry : axes.entries()) {
      if (entry instanceof Size axis && axis.isConstant()) {
        long place = axis.constant() + (axis.constant() < 0 ? rank.constant() : 0);
        if (place < 0 || place >= rank.constant() || seen.contains(place)) {
          return Value.of(false);
        }
        seen.add(place);
      } else {
        valid = Open.UNKNOWN;
      }
    }
    return valid;
  }

  /** The shape to which two broadcast. Where they do not, it has {@link Real#MISSING}. */
  public static Items broadcast(Items a, Items b) {
    List<Value> extents = new ArrayList<>();
    int count = Math.max(a.entries().size() - a.gap(), b.entries().size() - b.gap()) - 1;
    for (int i = -count; i < 0; i++) {
      extents.add(broadcast(stretched(a, i), stretched(b, i)));
    }
    if (a.hasKnownLength() && b.hasKnownLength()) {
      return new Items(extents);
    }
    Items open = a.hasKnownLength() ? b : a;
    Items other = a.hasKnownLength() ? a : b;
    boolean keepsHead = other.hasKnownLength() && count < open.entries().size() - open.gap();
    extents.addAll(0, open.entries().subList(keepsHead ? 0 : open.gap(), open.gap() + 1));
    return new Items(extents);
  }

  private static Value stretched(Items shape, int index) {
    return shape.hasKnownLength() && -index > shape.entries().size()
        ? Size.of(1)
        : entry(shape, index);
  }

  private static Value broadcast(Value a, Value b) {
    Value one = Size.of(1);
    if (a.equals(one) || b.equals(one)) {
      return a.equals(one) ? b : a;
    }
    if (a instanceof Real || b instanceof Real) {
      return Real.MISSING;
    }
    if (Numbers.equal(a, b).isFalse()) {
      return Numbers.or(Numbers.equal(a, one), Numbers.equal(b, one)).isFalse()
          ? Real.MISSING
          : Open.UNKNOWN;
    }
    return a instanceof Size ? a : b;
  }

  /** All that is known of two values that must be equal. */
  public static Value agreed(Value a, Value b) {
    if (a instanceof Items x && b instanceof Items y) {
      Items known = x.hasKnownLength() || y.equals(Items.ANY) ? x : y;
      Items other = known.equals(x) ? y : x;
      if (!known.hasKnownLength()) {
        return known;
      }
      List<Value> entries = new ArrayList<>();
      for (int i = 0, size = known.entries().size(); i < size; i++) {
        entries.add(
            agreed(known.entries().get(i), agreed(entry(other, i), entry(other, i - size))));
      }
      return new Items(entries);
    }
    return a instanceof Open ? b : a;
  }
}
