package dev.typedmx.internal.api.guards;

import dev.typedmx.NDArray;
import java.util.Arrays;

/** Follows the classic reshape's codes, 0 to -4, to see whether the size stays the same. */
public final class Reshaping {
  private Reshaping() {}

  /** Whether the codes in an array fit a shape. */
  public static boolean fitsValues(double[] from, NDArray codes) {
    double[] whole =
        Arrays.stream(codes.toDoubleArray()).map(code -> (double) (long) code).toArray();
    return fits(from, whole, 0);
  }

  /** Whether codes fit a shape; both are read from the end unless {@code reverse} is 0. */
  public static boolean fits(double[] from, double[] codes, double reverse) {
    boolean back = reverse != 0;
    double size = 1;
    boolean open = false;
    int axis = 0;
    for (int i = 0; i < codes.length; i++) {
      double code = at(codes, i, back);
      if (code == 0) {
        size *= at(from, axis++, back);
      } else if (code == -1 && !open) {
        open = true;
        axis++;
      } else if (code == -2) {
        while (axis < from.length) {
          size *= at(from, axis++, back);
        }
      } else if (code == -3) {
        size *= at(from, axis, back) * at(from, axis + 1, back);
        axis += 2;
      } else if (code == -4 && splits(at(codes, i + 1, back), at(codes, i + 2, back))) {
        size *= at(from, axis++, back);
        i += 2;
      } else if (code > 0) {
        size *= code;
        axis++;
      } else {
        return false;
      }
    }
    double whole = 1;
    for (double extent : from) {
      whole *= extent;
    }
    return open ? size > 0 && size < 0x1p62 && whole % size == 0 : size == whole;
  }

  /** Whether the library can check a split into these parts without dividing by zero. */
  private static boolean splits(double first, double second) {
    return Math.min(first, second) >= 0 || (Math.min(first, second) == -1 && first * second < 0);
  }

  /** NaN, which spoils the size, stands for an entry that is not there. */
  private static double at(double[] list, int index, boolean back) {
    return index >= list.length ? Double.NaN : list[back ? list.length - 1 - index : index];
  }
}
