package dev.typedmx.internal.api.guards;

/** Checks the values that are to be inserted into an array. */
public final class Insertion {
  private Insertion() {}

  /**
   * Whether they broadcast to every axis but the one that grows.
   *
   * @param moved whether their first axis is moved to that one, as it is for a single place
   */
  public static boolean fits(double[] array, double[] values, double axis, boolean moved) {
    double grown = axis < 0 ? axis + array.length : axis;
    for (int i = 0; i < array.length; i++) {
      int source = (moved && i < grown ? i + 1 : i) + values.length - array.length;
      double extent = source < 0 || source >= values.length ? 1 : values[source];
      if (i != grown && extent != 1 && extent != array[i]) {
        return false;
      }
    }
    return true;
  }
}
