package dev.typedmx.internal.api.training;

import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.ops.ActivationOptions.ActType;
import dev.typedmx.internal.api.steps.StepScope;
import org.jspecify.annotations.Nullable;

/** The losses that have a term for each element of a prediction. */
public final class Distances {
  /** Gluon's guard against the log of 0. */
  private static final double TINY = 1e-12;

  private Distances() {}

  public static Terms absolute(StepScope s, NDArray predictions, NDArray targets) {
    return new Terms(s.np.abs(errors(s, predictions, targets)));
  }

  public static Terms halfSquared(StepScope s, NDArray predictions, NDArray targets) {
    return new Terms(s.np.multiply(s.np.square(errors(s, predictions, targets)), 0.5));
  }

  /** Only the part of an error up to rho is squared, so that a large one cannot overflow. */
  public static Terms huber(StepScope s, NDArray predictions, NDArray targets, double rho) {
    NDArray size = s.np.abs(errors(s, predictions, targets));
    NDArray near = s.np.minimum(size, rho);
    return new Terms(s.np.add(s.np.divide(s.np.square(near), 2 * rho), s.np.subtract(size, near)));
  }

  public static Terms divergence(StepScope s, NDArray logits, NDArray targets) {
    CrossEntropy.classAxis(logits, -1);
    NDArray shares = Targets.probabilities(s, "targets", alike(s, "logits", logits, targets));
    NDArray logs = s.npx.logSoftmax(s.cast(logits, shares.dtype()));
    return new Terms(Terms.times(s, shares, s.np.subtract(guardedLog(s, shares), logs)));
  }

  /** Gluon's formula is not used, since its gradient is wrong at a logit of exactly 0. */
  public static Terms binary(
      StepScope s,
      NDArray logits,
      NDArray targets,
      boolean areProbabilities,
      @Nullable NDArray positiveWeights) {
    NDArray yes = Targets.probabilities(s, "targets", alike(s, "logits", logits, targets));
    NDArray no = s.np.subtract(1.0, yes);
    if (positiveWeights != null) {
      Shape shape = StepScope.unnotedShape(logits);
      if (positiveWeights.shape().ndim() > 0) {
        Shape last = shape.ndim() == 0 ? shape : Shape.of(shape.get(-1));
        Targets.checkShape(
            "positiveWeights", positiveWeights, last, "that of the logits' last axis");
      }
      yes =
          s.np.multiply(
              yes, Targets.weights(s, "positiveWeights", s.cast(positiveWeights, yes.dtype())));
    }
    NDArray x = s.cast(logits, yes.dtype());
    if (areProbabilities) {
      NDArray p = Targets.probabilities(s, "logits, with fromProbabilities,", x);
      return new Terms(
          s.np.negative(
              s.np.add(
                  s.np.multiply(yes, guardedLog(s, p)),
                  s.np.multiply(no, guardedLog(s, s.np.subtract(1.0, p))))));
    }
    return new Terms(
        s.np.add(
            Terms.times(s, yes, s.npx.activation(s.np.negative(x), ActType.SOFTRELU)),
            Terms.times(s, no, s.npx.activation(x, ActType.SOFTRELU))));
  }

  private static NDArray guardedLog(StepScope s, NDArray probabilities) {
    return s.np.log(s.np.add(probabilities, TINY));
  }

  private static NDArray errors(StepScope s, NDArray predictions, NDArray targets) {
    NDArray wanted = alike(s, "predictions", predictions, targets);
    return s.np.subtract(s.cast(predictions, wanted.dtype()), wanted);
  }

  /** The targets, in the dtype that the loss is computed in. */
  private static NDArray alike(StepScope s, String name, NDArray predictions, NDArray targets) {
    Targets.checkShape(
        "targets", targets, StepScope.unnotedShape(predictions), "that of the " + name);
    Targets.checkNotEmpty(name, predictions);
    return s.cast(targets, Targets.workingType(predictions));
  }
}
