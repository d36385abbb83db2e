package dev.typedmx.internal.api.files;

import dev.typedmx.DType;
import java.math.BigDecimal;
import java.nio.Buffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.LongBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the cells of a CSV file stand for.
 *
 * @param missing the number for a cell that has none; null to refuse such a cell
 * @param classes the texts that labels are; null if they are numbers
 */
public record CsvValues(DType dtype, @Nullable Double missing, @Nullable ClassNames classes) {
  private static final List<DType> DTYPES =
      List.of(DType.FLOAT32, DType.FLOAT64, DType.INT32, DType.INT64);

  /** Refuses a dtype that is not read, or cannot hold {@code missing}. */
  public CsvValues {
    if (!DTYPES.contains(dtype)) {
      throw new IllegalArgumentException("dtype must be one of " + DTYPES + ", but is " + dtype);
    }
    if (classes != null && classes.all().isEmpty()) {
      throw new IllegalArgumentException("classes needs at least one name");
    }
    try {
      if (missing != null) {
        String exact = Double.isFinite(missing) ? new BigDecimal(missing).toString() : "" + missing;
        put(null, exact, dtype);
      }
    } catch (NumberFormatException e) {
      throw new IllegalArgumentException("missing, " + missing + ", " + e.getMessage(), e);
    }
  }

  /** A buffer of the kind that rows are read into. */
  public Buffer allocate(int capacity) {
    return switch (dtype) {
      case FLOAT32 -> FloatBuffer.allocate(capacity);
      case FLOAT64 -> DoubleBuffer.allocate(capacity);
      default -> LongBuffer.allocate(capacity);
    };
  }

  /** Adds a cell's number to the buffer, if there is one. It refuses as {@link Numerals} does. */
  void putNumber(@Nullable Buffer target, String cell, boolean decimalComma) {
    if (missing != null && isMissing(cell)) {
      put(target, missing);
    } else {
      // A point among decimal commas may separate thousands, so it becomes what no number has.
      put(target, decimalComma ? cell.replace('.', ' ').replace(',', '.') : cell, dtype);
    }
  }

  static void put(@Nullable Buffer target, double value) {
    if (target instanceof FloatBuffer floats) {
      floats.put((float) value);
    } else if (target instanceof DoubleBuffer doubles) {
      doubles.put(value);
    } else if (target instanceof LongBuffer longs) {
      longs.put((long) value);
    }
  }

  private static void put(@Nullable Buffer target, String number, DType dtype) {
    if (dtype.isFloatingPoint()) {
      put(target, Numerals.real(number, dtype));
      return;
    }
    long value = Numerals.whole(number, dtype);
    if (target instanceof LongBuffer longs) {
      longs.put(value);
    }
  }

  private static boolean isMissing(String cell) {
    return cell.isEmpty()
        || (!Character.isDigit(cell.charAt(cell.length() - 1))
            && (Numerals.isNan(cell) || CsvDialect.isMissing(cell)));
  }
}
