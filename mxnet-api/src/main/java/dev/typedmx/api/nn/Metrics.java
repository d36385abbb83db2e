package dev.typedmx.api.nn;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.api.MX;
import dev.typedmx.internal.api.steps.StepScope;
import dev.typedmx.internal.api.training.Guesses;
import dev.typedmx.internal.api.training.Targets;
import java.util.function.DoubleUnaryOperator;
import java.util.function.ToDoubleFunction;

/**
 * How good predictions are. Each is measured of one batch, or summed over many by a {@link Metric}.
 *
 * <pre>{@code
 * double right = Metrics.accuracy(mx, net.forward(mx, images), labels);
 *
 * Metric accuracy = Metrics.accuracy();
 * for (Pair batch : loader) {
 *   try (MX step = mx.child()) {
 *     accuracy.add(step, net.forward(step, batch.first()), batch.second());
 *   }
 * }
 * System.out.println(accuracy.value());
 * }</pre>
 *
 * <p><em>Scores</em> have the shape (..., classes), and the highest is the prediction. The lower
 * class wins a tie, and a sample with a NaN is wrong. Other than for {@code topK}, the predicted
 * classes themselves may be given, with the shape of the labels. <em>Labels</em> have the shape
 * (...), and are classes from 0, in any dtype. Other shapes and labels throw {@link
 * IllegalArgumentException}.
 *
 * <p>A metric waits for its arrays, is never recorded, and is NaN for no samples.
 */
public final class Metrics {
  private Metrics() {}

  /**
   * {@return the share of samples whose prediction is their label}
   *
   * @param mx runs the operators
   * @param scores of shape (..., classes)
   * @param labels of shape (...)
   */
  public static double accuracy(MX mx, NDArray scores, NDArray labels) {
    return once(accuracy(), mx, scores, labels);
  }

  /** {@return a metric that sums {@link #accuracy(MX, NDArray, NDArray) accuracy} over batches} */
  public static Metric accuracy() {
    return new Mean(
        (mx, scores, labels) -> (double) Guesses.of(mx, scores, labels).countRight(),
        share -> share);
  }

  /**
   * {@return the share of samples whose label is among their k highest scores}
   *
   * @param mx runs the operators
   * @param scores of shape (..., classes)
   * @param labels of shape (...)
   * @param k at least 1
   */
  public static double topK(MX mx, NDArray scores, NDArray labels, long k) {
    return once(topK(k), mx, scores, labels);
  }

  /**
   * {@return a metric that sums {@link #topK(MX, NDArray, NDArray, long) topK} over batches}
   *
   * @param k at least 1
   */
  public static Metric topK(long k) {
    if (k < 1) {
      throw new IllegalArgumentException("k must be at least 1, but is " + k);
    }
    return new Mean(
        (mx, scores, labels) -> (double) Guesses.countInTop(mx, scores, labels, k), share -> share);
  }

  /**
   * {@return the share of a class's predictions that are right} Of two classes it is that of class
   * 1, and of more the mean over those that occur.
   *
   * @param mx runs the operators
   * @param scores of shape (..., classes)
   * @param labels of shape (...)
   */
  public static double precision(MX mx, NDArray scores, NDArray labels) {
    return once(precision(), mx, scores, labels);
  }

  /**
   * {@return a metric that sums {@link #precision(MX, NDArray, NDArray) precision} over batches}
   */
  public static Metric precision() {
    return new Counted(ConfusionMatrix::precision);
  }

  /**
   * {@return the share of a class's samples that are found} Of two classes it is that of class 1,
   * and of more the mean over those that occur.
   *
   * @param mx runs the operators
   * @param scores of shape (..., classes)
   * @param labels of shape (...)
   */
  public static double recall(MX mx, NDArray scores, NDArray labels) {
    return once(recall(), mx, scores, labels);
  }

  /** {@return a metric that sums {@link #recall(MX, NDArray, NDArray) recall} over batches} */
  public static Metric recall() {
    return new Counted(ConfusionMatrix::recall);
  }

  /**
   * {@return the harmonic mean of precision and recall} Of two classes it is that of class 1, and
   * of more the mean over those that occur.
   *
   * @param mx runs the operators
   * @param scores of shape (..., classes)
   * @param labels of shape (...)
   */
  public static double f1(MX mx, NDArray scores, NDArray labels) {
    return once(f1(), mx, scores, labels);
  }

  /** {@return a metric that sums {@link #f1(MX, NDArray, NDArray) f1} over batches} */
  public static Metric f1() {
    return new Counted(ConfusionMatrix::f1);
  }

  /**
   * {@return the root of the mean squared error}
   *
   * @param mx runs the operators
   * @param predictions of any shape
   * @param targets of the same shape
   */
  public static double rmse(MX mx, NDArray predictions, NDArray targets) {
    return once(rmse(), mx, predictions, targets);
  }

  /** {@return a metric that sums {@link #rmse(MX, NDArray, NDArray) rmse} over batches} */
  public static Metric rmse() {
    return new Mean(Metrics::squaredError, Math::sqrt);
  }

  /**
   * {@return how often each class is taken for each other}
   *
   * @param mx runs the operators
   * @param scores of shape (..., classes)
   * @param labels of shape (...)
   */
  public static ConfusionMatrix confusionMatrix(MX mx, NDArray scores, NDArray labels) {
    ConfusionMatrix matrix = confusionMatrix();
    matrix.add(mx, scores, labels);
    return matrix;
  }

  /** {@return an empty confusion matrix, to add batches to} */
  public static ConfusionMatrix confusionMatrix() {
    return new ConfusionMatrix();
  }

  private static double once(Metric metric, MX mx, NDArray predictions, NDArray labels) {
    metric.add(mx, predictions, labels);
    return metric.value();
  }

  private static double squaredError(MX mx, NDArray predictions, NDArray targets) {
    Targets.checkShape("targets", targets, predictions.shape(), "that of the predictions");
    try (StepScope s = StepScope.inference(mx)) {
      NDArray errors =
          s.np.subtract(s.cast(predictions, DType.FLOAT64), s.cast(targets, DType.FLOAT64));
      return s.np.sum(s.np.square(errors)).item();
    }
  }

  private interface BatchSum {
    double of(MX mx, NDArray predictions, NDArray labels);
  }

  /** A function of the mean over all labels, so that a short batch counts for less. */
  private static final class Mean implements Metric {
    private final BatchSum batchSum;
    private final DoubleUnaryOperator finish;
    private double sum;
    private long count;

    Mean(BatchSum batchSum, DoubleUnaryOperator finish) {
      this.batchSum = batchSum;
      this.finish = finish;
    }

    @Override
    public synchronized void add(MX mx, NDArray predictions, NDArray labels) {
      sum += batchSum.of(mx, predictions, labels);
      count += labels.shape().size();
    }

    @Override
    public synchronized double value() {
      return finish.applyAsDouble(sum / (double) count);
    }

    @Override
    public synchronized void reset() {
      sum = 0;
      count = 0;
    }
  }

  private record Counted(ConfusionMatrix matrix, ToDoubleFunction<ConfusionMatrix> measure)
      implements Metric {
    Counted(ToDoubleFunction<ConfusionMatrix> measure) {
      this(new ConfusionMatrix(), measure);
    }

    @Override
    public void add(MX mx, NDArray predictions, NDArray labels) {
      matrix.add(mx, predictions, labels);
    }

    @Override
    public double value() {
      return measure.applyAsDouble(matrix);
    }

    @Override
    public void reset() {
      matrix.reset();
    }
  }
}
