package dev.typedmx.internal.api.nn;

/** Checks the sizes that a layer is made with. */
public final class Sizes {
  private Sizes() {}

  public static int positive(String name, long value) {
    if (value < 1 || value > Integer.MAX_VALUE) {
      throw new IllegalArgumentException(
          "%s must be from 1 to %s, but is %s".formatted(name, Integer.MAX_VALUE, value));
    }
    return (int) value;
  }

  public static void divides(String partName, int part, String wholeName, int whole) {
    if (whole % part != 0) {
      throw new IllegalArgumentException(
          "%s must divide %s, but %s does not divide %s"
              .formatted(partName, wholeName, part, whole));
    }
  }
}
