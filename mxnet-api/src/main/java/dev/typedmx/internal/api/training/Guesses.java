package dev.typedmx.internal.api.training;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Scope;
import dev.typedmx.Shape;
import dev.typedmx.internal.api.steps.StepScope;
import java.util.stream.IntStream;

/**
 * The true and the predicted class of each sample of a batch.
 *
 * @param classes how many the scores have, or 0 if classes were given in place of scores
 */
@SuppressWarnings("ArrayRecordComponent") // It is read once, and never compared.
public record Guesses(long[] actual, long[] predicted, long classes) {
  /** What a sample with a NaN among its scores is taken for. */
  public static final long NO_CLASS = -1;

  public static Guesses of(Scope scope, NDArray scores, NDArray labels) {
    if (scores.shape().equals(labels.shape())) {
      return new Guesses(
          Targets.readClasses("labels", labels, Integer.MAX_VALUE),
          Targets.readClasses("scores with the shape of the labels", scores, Integer.MAX_VALUE),
          0);
    }
    long[] actual = labelsOf(scores, labels);
    long classes = scores.shape().get(-1);
    if (actual.length == 0) {
      return new Guesses(actual, actual, classes);
    }
    try (StepScope s = StepScope.inference(scope)) {
      NDArray rows = rows(s, scores);
      long[] predicted = s.np.argmax(rows, o -> o.axis(1)).toLongArray();
      double[] best = s.np.max(rows, o -> o.axis(1)).toDoubleArray();
      for (int i = 0; i < predicted.length; i++) {
        predicted[i] = Double.isNaN(best[i]) ? NO_CLASS : predicted[i];
      }
      return new Guesses(actual, predicted, classes);
    }
  }

  public long countRight() {
    return IntStream.range(0, actual.length).filter(i -> actual[i] == predicted[i]).count();
  }

  /** How many samples have their label among their k best scores. The lower class wins a tie. */
  public static long countInTop(Scope scope, NDArray scores, NDArray labels, long k) {
    long[] actual = labelsOf(scores, labels);
    if (actual.length == 0) {
      return 0;
    }
    try (StepScope s = StepScope.inference(scope)) {
      NDArray rows = rows(s, scores);
      NDArray wanted = s.array(actual);
      NDArray own = s.np.expandDims(CrossEntropy.pick(s, rows, wanted), 1);
      NDArray earlier = s.np.less(s.positions(rows, 1), s.np.expandDims(wanted, 1));
      NDArray ahead =
          s.np.where(
              earlier,
              s.as(s.np.greaterEqual(rows, own), DType.INT32),
              s.as(s.np.greater(rows, own), DType.INT32));
      long[] ranks = s.np.sum(ahead, o -> o.axis(1)).toLongArray();
      double[] best = s.np.max(rows, o -> o.axis(1)).toDoubleArray();
      return IntStream.range(0, ranks.length)
          .filter(i -> ranks[i] < k && !Double.isNaN(best[i]))
          .count();
    }
  }

  private static long[] labelsOf(NDArray scores, NDArray labels) {
    Shape shape = scores.shape();
    if (shape.ndim() == 0 || shape.get(-1) < 2) {
      throw new IllegalArgumentException(
          "scores needs at least 2 classes on its last axis, but has the shape %s, and labels %s"
              .formatted(shape, labels.shape()));
    }
    Targets.checkShape(
        "labels",
        labels,
        Targets.without(shape, shape.ndim() - 1),
        "that of the scores %s less their classes".formatted(shape));
    return Targets.readClasses("labels", labels, shape.get(-1));
  }

  private static NDArray rows(StepScope s, NDArray scores) {
    long classes = scores.shape().get(-1);
    DType dtype = scores.dtype().isFloatingPoint() ? Targets.workingType(scores) : DType.FLOAT64;
    return s.reshape(s.cast(scores, dtype), Shape.of(scores.shape().size() / classes, classes));
  }
}
