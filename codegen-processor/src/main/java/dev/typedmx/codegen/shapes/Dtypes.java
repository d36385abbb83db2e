package dev.typedmx.codegen.shapes;

import dev.typedmx.DType;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** How dtypes combine: as in NumPy, but that a real wins over any integer. */
public final class Dtypes {
  private record Range(Text dtype, long least, long greatest) {
    Range(String dtype, long least, long greatest) {
      this(new Text(dtype), least, greatest);
    }
  }

  private static final Text FLOAT32 = new Text("float32");
  private static final Text FLOAT64 = new Text("float64");
  private static final Text UINT64 = new Text("uint64");
  private static final Set<String> ALL = new HashSet<>();
  private static final List<Range> NARROWEST_FIRST =
      List.of(
          new Range("bool", 0, 1),
          new Range("uint8", 0, 0xff),
          new Range("int8", Byte.MIN_VALUE, Byte.MAX_VALUE),
          new Range("uint16", 0, 0xffff),
          new Range("int16", Short.MIN_VALUE, Short.MAX_VALUE),
          new Range("uint32", 0, 0xffffffffL),
          new Range("int32", Integer.MIN_VALUE, Integer.MAX_VALUE),
          new Range("int64", Long.MIN_VALUE, Long.MAX_VALUE));

  static {
    for (DType dtype : DType.values()) {
      ALL.add(dtype.numpyName());
    }
  }

  private Dtypes() {}

  public static boolean isDtype(Value value) {
    return value instanceof Text name && ALL.contains(name.text());
  }

  public static Value isFloating(Value dtype) {
    return dtype instanceof Text name ? Value.of(name.text().contains("float")) : Open.UNKNOWN;
  }

  /**
   * The dtype that holds the values of a dtype and of another, or of a whole number.
   *
   * @param available the dtypes that the library has
   */
  public static Value promoted(Value dtype, Value other, Items available) {
    if (dtype.equals(other) || dtype.equals(FLOAT64) || other.equals(FLOAT64)) {
      return other.equals(FLOAT64) ? other : dtype;
    }
    Range range =
        other instanceof Size size && size.isConstant()
            ? new Range("", size.constant(), size.constant())
            : rangeOf(other);
    if (!isDtype(dtype) || !(isDtype(other) || Numbers.isNumber(other))) {
      return Open.UNKNOWN;
    }
    if (isFloating(dtype).isTrue()) {
      return isFloating(other).isTrue() ? FLOAT32 : dtype;
    }
    if (isFloating(other).isTrue()) {
      return other;
    }
    Range own = rangeOf(dtype);
    if (dtype.equals(UINT64) || other.equals(UINT64)) {
      return Math.min(own.least, range.least) < 0 ? FLOAT64 : UINT64;
    }
    for (Range wider : NARROWEST_FIRST) {
      if (available.entries().contains(wider.dtype)
          && wider.least <= Math.min(own.least, range.least)
          && wider.greatest >= Math.max(own.greatest, range.greatest)) {
        return wider.dtype;
      }
    }
    return Open.UNKNOWN;
  }

  private static Range rangeOf(Value dtype) {
    for (Range range : NARROWEST_FIRST) {
      if (range.dtype.equals(dtype)) {
        return range;
      }
    }
    return new Range(UINT64, 0, Long.MAX_VALUE);
  }
}
