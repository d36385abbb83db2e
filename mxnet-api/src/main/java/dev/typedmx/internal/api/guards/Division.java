package dev.typedmx.internal.api.guards;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import java.util.Arrays;

/** Finds the integer divisions that the processor traps. */
public final class Division {
  private Division() {}

  /** Whether no element has a value. */
  public static boolean lacks(NDArray array, double value) {
    return Arrays.stream(array.toDoubleArray()).noneMatch(element -> element == value);
  }

  /** Whether broadcasting nowhere pairs the least integer of a dtype with -1. */
  public static boolean fits(NDArray dividend, NDArray divisor) {
    if (dividend.dtype() != divisor.dtype()) {
      // The library refuses the call.
      return true;
    }
    long least = dividend.dtype() == DType.INT32 ? Integer.MIN_VALUE : Long.MIN_VALUE;
    long[] places = placesOf(dividend, least, divisor.shape());
    return Arrays.stream(placesOf(divisor, -1, dividend.shape()))
        .allMatch(place -> Arrays.binarySearch(places, place) < 0);
  }

  /** Where a value occurs, in order, counting only the axes on which neither array is repeated. */
  private static long[] placesOf(NDArray array, long value, Shape other) {
    Shape shape = array.shape();
    long[] elements = array.toLongArray();
    long[] places = new long[elements.length];
    int count = 0;
    for (int i = 0; i < elements.length; i++) {
      if (elements[i] == value) {
        long rest = i;
        for (int axis = -1; axis >= -Math.min(shape.ndim(), other.ndim()); axis--) {
          if (shape.get(axis) == other.get(axis)) {
            places[count] = places[count] * shape.get(axis) + rest % shape.get(axis);
          }
          rest /= shape.get(axis);
        }
        count++;
      }
    }
    return Arrays.stream(places, 0, count).sorted().toArray();
  }
}
