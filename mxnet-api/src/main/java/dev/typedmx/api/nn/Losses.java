package dev.typedmx.api.nn;

import dev.typedmx.NDArray;
import dev.typedmx.api.MX;
import dev.typedmx.internal.api.optimizers.Range;
import dev.typedmx.internal.api.steps.StepScope;
import dev.typedmx.internal.api.training.CrossEntropy;
import dev.typedmx.internal.api.training.Ctc;
import dev.typedmx.internal.api.training.Distances;
import dev.typedmx.internal.api.training.Terms;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * How wrong a prediction is, as a number to go {@linkplain NDArray#backward() backward} from.
 *
 * <pre>{@code
 * try (MX tape = mx.recording()) {
 *   Losses.crossEntropy(tape, net.forward(tape, images), labels, o -> o.smoothing(0.1)).backward();
 * }
 * }</pre>
 *
 * <p>A loss is the 0-d mean of its <em>terms</em>, and equals the mean of Gluon's. It is float64
 * for a float64 prediction, and otherwise float32. Labels and targets may have any dtype.
 *
 * <p>Nothing is broadcast, so targets of shape (n) against predictions of shape (n, 1) throw {@link
 * IllegalArgumentException}. So do an empty batch, and labels, probabilities or weights that are
 * out of range, unless the scope is {@linkplain MX#trusting() trusting}.
 */
public final class Losses {
  private Losses() {}

  /**
   * {@return the cross entropy of the softmax of some logits} It has a term for each sample, and is
   * exact for logits of any size.
   *
   * @param mx owns the result, and records it
   * @param logits scores before any softmax, of shape (..., classes)
   * @param labels classes from 0, of shape (...), as integers or whole reals; or their
   *     probabilities, with the shape of the logits
   */
  public static NDArray crossEntropy(MX mx, NDArray logits, NDArray labels) {
    return crossEntropy(mx, logits, labels, options -> {});
  }

  /**
   * {@return the cross entropy of the softmax of some logits, with options}
   *
   * @param mx owns the result, and records it
   * @param logits scores before any softmax, of shape (..., classes)
   * @param labels classes from 0, of shape (...), as integers or whole reals; or their
   *     probabilities, with the shape of the logits
   * @param options sets the options
   */
  public static NDArray crossEntropy(
      MX mx, NDArray logits, NDArray labels, Consumer<LossOptions.Softmax> options) {
    LossOptions.Softmax o = new LossOptions.Softmax();
    options.accept(o);
    return reduced(
        mx,
        o,
        s ->
            new CrossEntropy(o.axis, o.smoothing, o.classWeights, o.ignored)
                .terms(s, logits, labels));
  }

  /**
   * {@return the cross entropy of the sigmoid of some logits} It has a term for each element.
   *
   * @param mx owns the result, and records it
   * @param logits scores before any sigmoid, of any shape
   * @param targets from 0 to 1, of the same shape
   */
  public static NDArray binaryCrossEntropy(MX mx, NDArray logits, NDArray targets) {
    return binaryCrossEntropy(mx, logits, targets, options -> {});
  }

  /**
   * {@return the cross entropy of the sigmoid of some logits, with options}
   *
   * @param mx owns the result, and records it
   * @param logits scores before any sigmoid, of any shape
   * @param targets from 0 to 1, of the same shape
   * @param options sets the options
   */
  public static NDArray binaryCrossEntropy(
      MX mx, NDArray logits, NDArray targets, Consumer<LossOptions.Binary> options) {
    LossOptions.Binary o = new LossOptions.Binary();
    options.accept(o);
    return reduced(
        mx, o, s -> Distances.binary(s, logits, targets, o.fromProbabilities, o.positiveWeights));
  }

  /**
   * {@return the mean absolute error} It has a term for each element.
   *
   * @param mx owns the result, and records it
   * @param predictions of any shape
   * @param targets of the same shape
   */
  public static NDArray l1(MX mx, NDArray predictions, NDArray targets) {
    return l1(mx, predictions, targets, options -> {});
  }

  /**
   * {@return the mean absolute error, with options}
   *
   * @param mx owns the result, and records it
   * @param predictions of any shape
   * @param targets of the same shape
   * @param options sets the options
   */
  public static NDArray l1(
      MX mx, NDArray predictions, NDArray targets, Consumer<LossOptions.Plain> options) {
    LossOptions.Plain o = new LossOptions.Plain();
    options.accept(o);
    return reduced(mx, o, s -> Distances.absolute(s, predictions, targets));
  }

  /**
   * {@return half the mean squared error, as in Gluon} It has a term for each element.
   *
   * @param mx owns the result, and records it
   * @param predictions of any shape
   * @param targets of the same shape
   */
  public static NDArray l2(MX mx, NDArray predictions, NDArray targets) {
    return l2(mx, predictions, targets, options -> {});
  }

  /**
   * {@return half the mean squared error, as in Gluon, with options}
   *
   * @param mx owns the result, and records it
   * @param predictions of any shape
   * @param targets of the same shape
   * @param options sets the options
   */
  public static NDArray l2(
      MX mx, NDArray predictions, NDArray targets, Consumer<LossOptions.Plain> options) {
    LossOptions.Plain o = new LossOptions.Plain();
    options.accept(o);
    return reduced(mx, o, s -> Distances.halfSquared(s, predictions, targets));
  }

  /**
   * {@return the Huber loss with a rho of 1}
   *
   * @param mx owns the result, and records it
   * @param predictions of any shape
   * @param targets of the same shape
   */
  public static NDArray huber(MX mx, NDArray predictions, NDArray targets) {
    return huber(mx, predictions, targets, 1);
  }

  /**
   * {@return the Huber loss} An error e has the term {@code e * e / (2 * rho)} up to rho, and
   * {@code |e| - rho / 2} beyond.
   *
   * @param mx owns the result, and records it
   * @param predictions of any shape
   * @param targets of the same shape
   * @param rho where the loss turns from square to linear; more than 0
   */
  public static NDArray huber(MX mx, NDArray predictions, NDArray targets, double rho) {
    return huber(mx, predictions, targets, rho, options -> {});
  }

  /**
   * {@return the Huber loss, with options}
   *
   * @param mx owns the result, and records it
   * @param predictions of any shape
   * @param targets of the same shape
   * @param rho where the loss turns from square to linear; more than 0
   * @param options sets the options
   */
  public static NDArray huber(
      MX mx,
      NDArray predictions,
      NDArray targets,
      double rho,
      Consumer<LossOptions.Plain> options) {
    Range.POSITIVE.check("rho", rho);
    LossOptions.Plain o = new LossOptions.Plain();
    options.accept(o);
    return reduced(mx, o, s -> Distances.huber(s, predictions, targets, rho));
  }

  /**
   * {@return the Kullback-Leibler divergence of the softmax of some logits from the targets} As in
   * Gluon, it has a term for each element, so the mean is a sample's divergence divided by the
   * number of classes.
   *
   * @param mx owns the result, and records it
   * @param logits scores or log-probabilities, of shape (..., classes)
   * @param targets probabilities, of the same shape
   */
  public static NDArray klDivergence(MX mx, NDArray logits, NDArray targets) {
    return klDivergence(mx, logits, targets, options -> {});
  }

  /**
   * {@return the Kullback-Leibler divergence of the softmax of some logits from the targets, with
   * options}
   *
   * @param mx owns the result, and records it
   * @param logits scores or log-probabilities, of shape (..., classes)
   * @param targets probabilities, of the same shape
   * @param options sets the options
   */
  public static NDArray klDivergence(
      MX mx, NDArray logits, NDArray targets, Consumer<LossOptions.Plain> options) {
    LossOptions.Plain o = new LossOptions.Plain();
    options.accept(o);
    return reduced(mx, o, s -> Distances.divergence(s, logits, targets));
  }

  /**
   * {@return the loss of connectionist temporal classification} Each sample's term is minus the log
   * of the probability that its steps spell its label. It is computed in float32, and refuses a
   * label that needs more steps than there are.
   *
   * @param mx owns the result, and records it
   * @param logits scores before any softmax, of shape (n, steps, classes + 1); the last is the
   *     blank
   * @param labels classes from 0, of shape (n, length), padded at the end with -1
   */
  public static NDArray ctc(MX mx, NDArray logits, NDArray labels) {
    return ctc(mx, logits, labels, options -> {});
  }

  /**
   * {@return the loss of connectionist temporal classification, with options}
   *
   * @param mx owns the result, and records it
   * @param logits scores before any softmax, of shape (n, steps, classes + 1); the last is the
   *     blank
   * @param labels classes from 0, of shape (n, length), padded at the end with -1
   * @param options sets the options
   */
  public static NDArray ctc(
      MX mx, NDArray logits, NDArray labels, Consumer<LossOptions.Lengths> options) {
    LossOptions.Lengths o = new LossOptions.Lengths();
    options.accept(o);
    return reduced(mx, o, s -> new Ctc(o.logitLengths, o.labelLengths).terms(s, logits, labels));
  }

  private static NDArray reduced(MX mx, LossOptions<?> o, Function<StepScope, Terms> loss) {
    return StepScope.one(
        mx,
        s -> {
          Terms terms = o.weights == null ? loss.apply(s) : loss.apply(s).weighted(s, o.weights);
          return switch (o.reduction) {
            case MEAN -> terms.mean(s);
            case SUM -> s.np.sum(terms.values());
            case NONE -> terms.values();
          };
        });
  }
}
