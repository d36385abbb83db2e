package dev.typedmx.internal.api.guards;

/** Follows the bounds of a slice, of which an open one arrives as NaN. */
public final class Slices {
  private Slices() {}

  /** Whether some axis would keep no element, with steps of 1. */
  public static boolean takeNothing(double[] shape, double[] begin, double[] end) {
    int axes = Math.min(shape.length, Math.min(begin.length, end.length));
    for (int i = 0; i < axes; i++) {
      if (place(begin[i], shape[i], 0) >= place(end[i], shape[i], shape[i])) {
        return true;
      }
    }
    return false;
  }

  private static double place(double bound, double extent, double open) {
    if (Double.isNaN(bound)) {
      return open;
    }
    return bound < 0 ? Math.max(0, bound + extent) : Math.min(bound, extent);
  }
}
