package dev.typedmx.internal.api.steps;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.internal.api.ApiLine;
import java.util.List;

/** The dtype of a result. The rules are NumPy's, but that a real wins over any integer. */
public final class Promotion {
  private record Range(DType dtype, long least, long greatest) {}

  private static final List<Range> NARROWEST_FIRST =
      List.of(
          new Range(DType.BOOL, 0, 1),
          new Range(DType.UINT8, 0, 0xff),
          new Range(DType.INT8, Byte.MIN_VALUE, Byte.MAX_VALUE),
          new Range(DType.UINT16, 0, 0xffff),
          new Range(DType.INT16, Short.MIN_VALUE, Short.MAX_VALUE),
          new Range(DType.UINT32, 0, 0xffffffffL),
          new Range(DType.INT32, Integer.MIN_VALUE, Integer.MAX_VALUE),
          new Range(DType.INT64, Long.MIN_VALUE, Long.MAX_VALUE));

  private Promotion() {}

  /** The least value of an integer dtype. */
  public static long least(DType dtype) {
    return dtype == DType.UINT64 ? 0 : range(dtype).least;
  }

  /** The greatest value of an integer dtype that a long can hold. */
  public static long greatest(DType dtype) {
    return dtype == DType.UINT64 ? Long.MAX_VALUE : range(dtype).greatest;
  }

  /** Whether an integer dtype has a value. */
  public static boolean holds(DType dtype, long value) {
    return least(dtype) <= value && value <= greatest(dtype);
  }

  /** Refuses a number that would wrap around as an element of an integer dtype. */
  public static void checkHeld(String what, Number value, DType dtype) {
    boolean integral = !dtype.isFloatingPoint() && dtype != DType.BOOL;
    if (integral && !(fitsWord(value, dtype) && holds(dtype, value.longValue()))) {
      throw new IllegalArgumentException(
          "%s is %s, which %s cannot hold".formatted(what, value, dtype.numpyName()));
    }
  }

  /** A real beyond a long's range would pass for the end of that range. */
  private static boolean fitsWord(Number value, DType dtype) {
    double real = value.doubleValue();
    return value instanceof Long
        || (real >= -0x1p63 && real < (dtype == DType.UINT64 ? 0x1p64 : 0x1p63));
  }

  public static DType of(List<NDArray> arrays) {
    if (arrays.isEmpty()) {
      throw new IllegalArgumentException("At least one array is needed");
    }
    DType dtype = arrays.get(0).dtype();
    for (NDArray array : arrays) {
      dtype = of(dtype, array.dtype());
    }
    return dtype;
  }

  public static DType of(DType a, DType b) {
    if (a == b) {
      return a;
    }
    if (a.isFloatingPoint() && b.isFloatingPoint()) {
      return a == DType.FLOAT64 || b == DType.FLOAT64 ? DType.FLOAT64 : DType.FLOAT32;
    }
    if (a.isFloatingPoint() || b.isFloatingPoint()) {
      return a.isFloatingPoint() ? a : b;
    }
    Range other = range(b == DType.UINT64 ? a : b);
    return holding(b == DType.UINT64 ? b : a, other.least, other.greatest);
  }

  /** For an array beside a Long or a Double. */
  public static DType with(DType dtype, Number number) {
    if (dtype.isFloatingPoint()) {
      return dtype;
    }
    if (number instanceof Double) {
      return DType.FLOAT64;
    }
    return dtype == DType.BOOL
        ? DType.INT64
        : holding(dtype, number.longValue(), number.longValue());
  }

  public static DType real(DType dtype) {
    return dtype.isFloatingPoint() ? dtype : DType.FLOAT32;
  }

  /** For arithmetic that has no meaning on bools. */
  public static DType numeric(DType dtype) {
    return dtype == DType.BOOL ? DType.INT8 : dtype;
  }

  /** A dtype that holds every value of this one, and that most operators have code for. */
  public static DType working(DType dtype) {
    return dtype == DType.UINT64 ? dtype : carrier(dtype);
  }

  /** Like {@link #working}, for operators that lack float16 too. */
  public static DType wide(DType dtype) {
    return dtype == DType.FLOAT16 ? DType.FLOAT32 : working(dtype);
  }

  /** Like {@link #working}, where values are only moved, so that their bits are all that matter. */
  public static DType carrier(DType dtype) {
    return dtype == DType.BOOL ? DType.UINT8 : indexable(dtype);
  }

  /** A dtype that the indexing operators take, and from which a cast back loses nothing. */
  public static DType indexable(DType dtype) {
    return switch (dtype) {
      case INT16, UINT16 -> DType.INT32;
      case UINT32, UINT64 -> DType.INT64;
      case BFLOAT16 -> DType.FLOAT32;
      default -> dtype;
    };
  }

  private static DType holding(DType dtype, long least, long greatest) {
    if (dtype == DType.UINT64) {
      return least < 0 ? DType.FLOAT64 : dtype;
    }
    Range own = range(dtype);
    for (Range range : NARROWEST_FIRST) {
      if (ApiLine.LINE.has(range.dtype)
          && range.least <= Math.min(least, own.least)
          && range.greatest >= Math.max(greatest, own.greatest)) {
        return range.dtype;
      }
    }
    throw new AssertionError("int64 holds any long");
  }

  private static Range range(DType dtype) {
    for (Range range : NARROWEST_FIRST) {
      if (range.dtype == dtype) {
        return range;
      }
    }
    throw new AssertionError(dtype);
  }
}
