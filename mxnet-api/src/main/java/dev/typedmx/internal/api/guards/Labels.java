package dev.typedmx.internal.api.guards;

import dev.typedmx.NDArray;
import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** Checks rows of labels, indices or probabilities. */
public final class Labels {
  private Labels() {}

  /**
   * Whether each row names classes, up to its first -1 if the blank is last, or else its first 0.
   */
  public static boolean areClasses(NDArray labels, double classes, boolean blankIsLast) {
    return areClasses(labels, classes, row -> Double.POSITIVE_INFINITY, blankIsLast ? -1 : 0);
  }

  /** Whether each row names classes, up to its length. */
  public static boolean areClasses(NDArray labels, double classes, NDArray lengths) {
    double[] ends = lengths.toDoubleArray();
    return areClasses(labels, classes, row -> row < ends.length ? ends[row] : 0, Double.NaN);
  }

  /** Whether no positive sample has the match that stands for none. */
  public static boolean matchPositives(NDArray matches, NDArray samples) {
    double[] boxes = matches.toDoubleArray();
    double[] signs = samples.toDoubleArray();
    return IntStream.range(0, boxes.length).noneMatch(i -> signs[i] > 0.5 && boxes[i] <= -1);
  }

  /** Whether each index, once cut to an integer, is greater than the one before. */
  public static boolean ascend(NDArray indices) {
    double[] values = indices.toDoubleArray();
    for (int i = 1; i < values.length; i++) {
      if (!(Math.floor(values[i - 1]) < Math.floor(values[i]))) {
        return false;
      }
    }
    return true;
  }

  /** Whether each row of probabilities reaches 1, but for rounding. */
  public static boolean addUpToOne(NDArray probabilities) {
    double[] values = probabilities.toDoubleArray();
    int width = (int) probabilities.shape().get(-1);
    for (int start = 0; start < values.length; start += width) {
      if (!(Arrays.stream(values, start, start + width).sum() >= 0.99)) {
        return false;
      }
    }
    return true;
  }

  private static boolean areClasses(
      NDArray labels, double classes, IntToDoubleFunction length, double padding) {
    double[] values = labels.toDoubleArray();
    int width = labels.shape().ndim() == 0 ? 1 : (int) labels.shape().get(-1);
    for (int start = 0; start < values.length; start += width) {
      double end = Math.min(width, length.applyAsDouble(start / width));
      for (int i = 0; i < end && values[start + i] != padding; i++) {
        if (!(values[start + i] >= 0 && values[start + i] <= classes - 1)) {
          return false;
        }
      }
    }
    return true;
  }
}
