package dev.typedmx.api.nn;

import dev.typedmx.NDArray;
import dev.typedmx.internal.api.optimizers.Range;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The options that all {@link Losses} have.
 *
 * @param <O> the class of one loss's options
 */
public abstract sealed class LossOptions<O extends LossOptions<O>> {
  /** What becomes of a loss's terms. */
  public enum Reduction {
    /** Their mean, 0-d. */
    MEAN,
    /** Their sum, 0-d. */
    SUM,
    /** The terms themselves. */
    NONE
  }

  Reduction reduction = Reduction.MEAN;
  @Nullable NDArray weights;

  private LossOptions() {}

  abstract O self();

  /**
   * Chooses what becomes of the terms.
   *
   * @param value by default their mean
   * @return these options
   */
  public O reduction(Reduction value) {
    reduction = Objects.requireNonNull(value, "reduction");
    return self();
  }

  /**
   * Multiplies each term by a weight, as Gluon's {@code sample_weight} does. The divisor of the
   * mean stays as it is.
   *
   * @param value finite and at least 0, with the shape of the terms or of their first axes, such as
   *     (n) for a weight for each sample
   * @return these options
   */
  public O weights(NDArray value) {
    weights = Objects.requireNonNull(value, "weights");
    return self();
  }

  /** The options of a loss that has no others. */
  public static final class Plain extends LossOptions<Plain> {
    Plain() {}

    @Override
    Plain self() {
      return this;
    }
  }

  /** The options of {@link Losses#crossEntropy}. */
  public static final class Softmax extends LossOptions<Softmax> {
    long axis = -1;
    double smoothing;
    @Nullable NDArray classWeights;
    @Nullable Long ignored;

    Softmax() {}

    @Override
    Softmax self() {
      return this;
    }

    /**
     * Says which axis of the logits has the classes.
     *
     * @param value by default the last; 1 for feature maps
     * @return these options
     */
    public Softmax axis(long value) {
      axis = value;
      return this;
    }

    /**
     * Spreads this share of each label evenly over all classes.
     *
     * @param value from 0, which is the default, to less than 1
     * @return these options
     */
    public Softmax smoothing(double value) {
      smoothing = Range.FRACTION.check("smoothing", value);
      return this;
    }

    /**
     * Makes some classes count for more. The mean is then divided by the sum of the labels'
     * weights.
     *
     * @param value one for each class, finite and at least 0
     * @return these options
     */
    public Softmax classWeights(NDArray value) {
      classWeights = Objects.requireNonNull(value, "classWeights");
      return this;
    }

    /**
     * Leaves out the samples with this label, such as padding. Their terms are 0, and the mean does
     * not count them. If all are left out, it is 0.
     *
     * @param value a class, or any other whole number
     * @return these options
     */
    public Softmax ignoreLabel(long value) {
      ignored = value;
      return this;
    }
  }

  /** The options of {@link Losses#binaryCrossEntropy}. */
  public static final class Binary extends LossOptions<Binary> {
    boolean fromProbabilities;
    @Nullable NDArray positiveWeights;

    Binary() {}

    @Override
    Binary self() {
      return this;
    }

    /**
     * Takes a sigmoid's outputs in place of logits, which is less exact near 0 and 1.
     *
     * @param value by default false
     * @return these options
     */
    public Binary fromProbabilities(boolean value) {
      fromProbabilities = value;
      return this;
    }

    /**
     * Multiplies the loss of the targets that are 1, as where those are rare.
     *
     * @param value 0-d, or one for each position on the last axis; finite and at least 0
     * @return these options
     */
    public Binary positiveWeights(NDArray value) {
      positiveWeights = Objects.requireNonNull(value, "positiveWeights");
      return this;
    }
  }

  /** The options of {@link Losses#ctc}. */
  public static final class Lengths extends LossOptions<Lengths> {
    @Nullable NDArray logitLengths;
    @Nullable NDArray labelLengths;

    Lengths() {}

    @Override
    Lengths self() {
      return this;
    }

    /**
     * Says how many steps of each sample's logits count. By default all do.
     *
     * @param value of shape (n), each at least 1
     * @return these options
     */
    public Lengths logitLengths(NDArray value) {
      logitLengths = Objects.requireNonNull(value, "logitLengths");
      return this;
    }

    /**
     * Says how long each label is, so that its padding may be anything.
     *
     * @param value of shape (n)
     * @return these options
     */
    public Lengths labelLengths(NDArray value) {
      labelLengths = Objects.requireNonNull(value, "labelLengths");
      return this;
    }
  }
}
