package dev.typedmx.api.nn;

import static java.util.stream.Collectors.joining;

import dev.typedmx.NDArray;
import dev.typedmx.api.MX;
import dev.typedmx.internal.api.training.Guesses;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.LongToDoubleFunction;
import java.util.stream.Stream;

/**
 * How often each class is taken for each other, summed over batches. A row is a true class, and a
 * column a predicted one.
 *
 * <p>A sample with a NaN among its scores is in no column, and counts as missed. A share of
 * nothing, such as the precision of a class that is never predicted, is 0. Any thread may use it.
 *
 * @see Metrics#confusionMatrix()
 */
public final class ConfusionMatrix {
  private static final int MAX_PRINTED = 40;

  private record Cell(long actual, long predicted) {}

  // Maps, since a vocabulary has far more cells than samples.
  private final Map<Cell, Long> cells = new HashMap<>();
  private final Map<Long, Long> rowTotals = new HashMap<>();
  private final Map<Long, Long> columnTotals = new HashMap<>();
  private long scoredClasses;
  private long classes;

  ConfusionMatrix() {}

  /**
   * Counts a batch.
   *
   * @param mx runs the operators
   * @param scores of shape (..., classes), or the predicted classes, of shape (...)
   * @param labels of shape (...)
   * @throws IllegalArgumentException if they do not fit each other, or earlier scores had another
   *     number of classes; nothing is then counted
   */
  public synchronized void add(MX mx, NDArray scores, NDArray labels) {
    Guesses batch = Guesses.of(mx, scores, labels);
    if (batch.classes() > 0 && scoredClasses > 0 && batch.classes() != scoredClasses) {
      throw new IllegalArgumentException(
          "scores must have %s classes, as earlier ones did, but has %s"
              .formatted(scoredClasses, batch.classes()));
    }
    scoredClasses = Math.max(scoredClasses, batch.classes());
    classes = Math.max(classes, Math.max(scoredClasses, 2));
    for (int i = 0; i < batch.actual().length; i++) {
      Cell cell = new Cell(batch.actual()[i], batch.predicted()[i]);
      rowTotals.merge(cell.actual, 1L, Long::sum);
      if (cell.predicted != Guesses.NO_CLASS) {
        cells.merge(cell, 1L, Long::sum);
        columnTotals.merge(cell.predicted, 1L, Long::sum);
      }
      classes = Math.max(classes, Math.max(cell.actual, cell.predicted) + 1);
    }
  }

  /** Forgets what has been counted. */
  public synchronized void reset() {
    cells.clear();
    rowTotals.clear();
    columnTotals.clear();
    scoredClasses = 0;
    classes = 0;
  }

  /**
   * {@return how many classes the scores have; without scores, up to the highest seen, and at least
   * 2}
   */
  public synchronized long classes() {
    return classes;
  }

  /**
   * {@return how many samples of one class were taken for another, or for itself}
   *
   * @param actual the true class
   * @param predicted the predicted class
   * @throws IndexOutOfBoundsException if either is no class
   */
  public synchronized long count(long actual, long predicted) {
    return cells.getOrDefault(
        new Cell(Objects.checkIndex(actual, classes), Objects.checkIndex(predicted, classes)), 0L);
  }

  /** {@return a copy of all counts, as {@code [actual][predicted]}} */
  public synchronized long[][] toArray() {
    long[][] counts = new long[(int) classes][(int) classes];
    cells.forEach((cell, count) -> counts[(int) cell.actual][(int) cell.predicted] = count);
    return counts;
  }

  /** {@return the share of samples whose prediction is their label} */
  public synchronized double accuracy() {
    return (double) rowTotals.keySet().stream().mapToLong(c -> count(c, c)).sum()
        / (double) rowTotals.values().stream().mapToLong(Long::longValue).sum();
  }

  /**
   * {@return the share of a class's predictions that are right}
   *
   * @param label the class
   */
  public synchronized double precision(long label) {
    return share(count(label, label), columnTotals.getOrDefault(label, 0L));
  }

  /** {@return the precision of class 1 of two, or else the mean over the classes that occur} */
  public synchronized double precision() {
    return overall(this::precision);
  }

  /**
   * {@return the share of a class's samples that are found}
   *
   * @param label the class
   */
  public synchronized double recall(long label) {
    return share(count(label, label), rowTotals.getOrDefault(label, 0L));
  }

  /** {@return the recall of class 1 of two, or else the mean over the classes that occur} */
  public synchronized double recall() {
    return overall(this::recall);
  }

  /**
   * {@return the harmonic mean of a class's precision and recall}
   *
   * @param label the class
   */
  public synchronized double f1(long label) {
    return share(
        2 * count(label, label),
        rowTotals.getOrDefault(label, 0L) + columnTotals.getOrDefault(label, 0L));
  }

  /** {@return the F1 of class 1 of two, or else the mean over the classes that occur} */
  public synchronized double f1() {
    return overall(this::f1);
  }

  /** {@return the counts, a line for each true class; beyond 40 classes, only the accuracy} */
  @Override
  public synchronized String toString() {
    if (classes > MAX_PRINTED) {
      return "%s classes, accuracy %s".formatted(classes, accuracy());
    }
    long largest = cells.values().stream().reduce(0L, Math::max);
    String column = "%" + Long.toString(largest).length() + "s";
    return Arrays.stream(toArray())
        .map(row -> Arrays.stream(row).mapToObj(column::formatted).collect(joining(" ")))
        .collect(joining("\n"));
  }

  private double overall(LongToDoubleFunction measure) {
    if (classes == 2 && !rowTotals.isEmpty()) {
      return measure.applyAsDouble(1);
    }
    return Stream.concat(rowTotals.keySet().stream(), columnTotals.keySet().stream())
        .distinct()
        .mapToDouble(measure::applyAsDouble)
        .average()
        .orElse(Double.NaN);
  }

  private static double share(long part, long whole) {
    return whole == 0 ? 0 : (double) part / (double) whole;
  }
}
