package dev.typedmx.internal.api.training;

import static dev.typedmx.internal.api.steps.StepScope.unnotedShape;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.internal.api.steps.Axes;
import dev.typedmx.internal.api.steps.StepScope;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The cross entropy of a softmax, against classes or against their probabilities. */
public record CrossEntropy(
    long axis, double smoothing, @Nullable NDArray classWeights, @Nullable Long ignored) {

  private static final Set<DType> INDEX_TYPES = Set.of(DType.INT32, DType.INT64, DType.FLOAT32);

  public Terms terms(StepScope s, NDArray logits, NDArray labels) {
    Shape shape = unnotedShape(logits);
    int along = classAxis(logits, axis);
    long classes = logits.shape().get(along);
    // Over one class, labels of shape (n, 1) would pass for probabilities, and give 0.
    boolean soft = classes > 1 && unnotedShape(labels).equals(shape);
    if (!soft) {
      Targets.checkShape(
          "labels",
          labels,
          Targets.without(shape, along),
          "that of the logits %s less their classes".formatted(shape));
    }
    DType dtype = Targets.workingType(logits);
    NDArray weights = null;
    if (classWeights != null) {
      Targets.checkShape("classWeights", classWeights, Shape.of(classes), "one for each class");
      weights = Targets.weights(s, "classWeights", s.cast(classWeights, dtype));
    }
    NDArray logs = s.npx.logSoftmax(last(s, s.cast(logits, dtype), along));
    return soft
        ? ofProbabilities(s, logs, last(s, s.cast(labels, dtype), along), weights, classes)
        : ofClasses(s, logs, labels, weights, classes);
  }

  static int classAxis(NDArray logits, long axis) {
    Targets.checkNotEmpty("logits", logits);
    if (logits.shape().ndim() == 0) {
      throw new IllegalArgumentException("logits needs an axis of classes, but is 0-d");
    }
    return Axes.of(axis, unnotedShape(logits));
  }

  private Terms ofClasses(
      StepScope s, NDArray logs, NDArray labels, @Nullable NDArray weights, long classes) {
    // A cast would be one more operator to wait for, before the labels can be checked.
    DType dtype =
        ignored == null && INDEX_TYPES.contains(labels.dtype()) ? labels.dtype() : DType.FLOAT64;
    NDArray chosen = Targets.classes(s, s.cast(labels, dtype), classes, ignored);
    NDArray kept = null;
    if (ignored != null) {
      kept = Targets.kept(s, chosen, ignored);
      chosen = s.np.multiply(chosen, kept);
    }
    NDArray counts = weights == null ? null : s.np.take(weights, s.as(chosen, DType.INT64));
    NDArray loss = s.np.negative(pick(s, logs, chosen));
    loss = counts == null ? loss : Terms.times(s, counts, loss);
    if (smoothing > 0) {
      NDArray even =
          s.np.mean(weights == null ? logs : Terms.times(s, weights, logs), o -> o.axis(-1));
      loss = s.np.subtract(s.np.multiply(loss, 1 - smoothing), s.np.multiply(even, smoothing));
    }
    if (kept != null) {
      kept = s.as(kept, logs.dtype());
      loss = Terms.times(s, kept, loss);
      counts = counts == null ? kept : s.np.multiply(counts, kept);
    }
    return new Terms(loss, counts);
  }

  private Terms ofProbabilities(
      StepScope s, NDArray logs, NDArray labels, @Nullable NDArray weights, long classes) {
    if (ignored != null) {
      throw new IllegalArgumentException(
          "ignoreLabel needs labels that are classes, but these have the shape of the logits");
    }
    NDArray shares = Targets.probabilities(s, "labels", labels);
    NDArray counts =
        weights == null ? null : s.np.sum(s.np.multiply(shares, weights), o -> o.axis(-1));
    if (smoothing > 0) {
      shares = s.np.add(s.np.multiply(shares, 1 - smoothing), smoothing / (double) classes);
    }
    shares = weights == null ? shares : s.np.multiply(shares, weights);
    return new Terms(
        s.np.negative(s.np.sum(Terms.times(s, shares, logs), o -> o.axis(-1))), counts);
  }

  /** Each sample's own class's entry, on the last axis. */
  static NDArray pick(StepScope s, NDArray scores, NDArray classes) {
    if (classes.shape().ndim() > 0) {
      return s.npx.pick(scores, classes, o -> o.axis(-1));
    }
    return s.reshape(pick(s, s.np.expandDims(scores, 0), s.np.expandDims(classes, 0)), Shape.of());
  }

  private static NDArray last(StepScope s, NDArray a, int axis) {
    return axis == a.shape().ndim() - 1 ? a : s.np.moveaxis(a, axis, -1);
  }
}
