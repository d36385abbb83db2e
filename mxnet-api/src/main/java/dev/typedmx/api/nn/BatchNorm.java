package dev.typedmx.api.nn;

import static java.util.Objects.requireNonNull;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.MX;
import dev.typedmx.api.nn.ParameterMaker.Made;
import dev.typedmx.api.nn.ParameterMaker.Slot;
import dev.typedmx.internal.api.nn.Kernels;
import dev.typedmx.internal.api.optimizers.Range;
import dev.typedmx.internal.api.steps.StepScope;
import dev.typedmx.internal.edge.NDArrays;
import java.util.List;

/**
 * Batch normalization, from {@link Nn#batchNorm(long)}. Its parameters are {@code gamma}, {@code
 * beta}, {@code running_mean} and {@code running_var}, which are float32 for data of 16 bits.
 *
 * <p>In training mode it uses the batch's own mean and variance, and moves the running ones toward
 * them, once for each call. Otherwise it uses the running ones, and changes nothing. So it does
 * while it is frozen: by {@link #freeze}, or because the gradients of gamma and beta are detached.
 */
public final class BatchNorm extends BuiltInLayer {
  private final int channels;
  private final int axis;
  private final double momentum;
  private final double epsilon;
  private final boolean scale;
  private final boolean center;
  private final DType dtype;
  // It decides only where there is nothing to learn, and so no gradient to tell by.
  private volatile boolean frozen;

  BatchNorm(ParameterMaker maker, int channels, Options o) {
    super("batchNorm(" + channels + ")", parameters(maker, Shape.of(channels), o));
    this.channels = channels;
    this.axis = o.axis;
    this.momentum = o.momentum;
    this.epsilon = o.epsilon;
    this.scale = o.scale;
    this.center = o.center;
    this.dtype = maker.dtype();
  }

  private static Made parameters(ParameterMaker maker, Shape shape, Options o) {
    DType wide = maker.dtype() == DType.FLOAT64 ? DType.FLOAT64 : DType.FLOAT32;
    return new ParameterMaker(maker.mx(), wide, maker.weights())
        .make(
            List.of(
                new Slot("gamma", shape, o.gammaInitializer, o.scale),
                new Slot("beta", shape, ParameterMaker.ZEROS, o.center),
                new Slot("running_mean", shape, ParameterMaker.ZEROS, false),
                new Slot("running_var", shape, ParameterMaker.ONES, false)));
  }

  @Override
  public NDArray forward(MX mx, NDArray x) {
    int axes = check(x).dtype(dtype).atLeastAxes(2).extent(axis, channels).shape().ndim();
    NDArray mean = parameter("running_mean");
    NDArray variance = parameter("running_var");
    NDArrays.noteStatistic(mean);
    NDArrays.noteStatistic(variance);
    boolean keepsStatistics = mx.isTraining() && (isFrozen() || StepScope.isEmpty(x));
    return Kernels.run(
        mx,
        x,
        axes,
        (s, data) ->
            s.npx.batchNorm(
                data,
                parameter("gamma"),
                parameter("beta"),
                mean,
                variance,
                o ->
                    o.axis(axis)
                        .eps(epsilon)
                        .momentum(momentum)
                        .fixGamma(!scale)
                        .useGlobalStats(keepsStatistics)));
  }

  private boolean isFrozen() {
    return (scale || center)
        ? !parameter("gamma").hasGrad() && !parameter("beta").hasGrad()
        : frozen;
  }

  @Override
  public Layer freeze() {
    frozen = true;
    return super.freeze();
  }

  @Override
  public Layer unfreeze() {
    frozen = false;
    return super.unfreeze();
  }

  /** The options of {@link Nn#batchNorm(long, Consumer)}. */
  public static final class Options {
    private int axis = 1;
    private double momentum = 0.9;
    private double epsilon = 1e-5;
    private boolean scale = true;
    private boolean center = true;
    private Initializer gammaInitializer = ParameterMaker.ONES;

    Options() {}

    /**
     * Sets the axis of the channels.
     *
     * @param value 1 by default; a negative one counts from the end
     * @return these options
     */
    public Options axis(int value) {
      axis = value;
      return this;
    }

    /**
     * Sets how much of the running statistics each call keeps.
     *
     * @param value from 0 to less than 1; 0.9 by default
     * @return these options
     */
    public Options momentum(double value) {
      momentum = Range.FRACTION.check("momentum", value);
      return this;
    }

    /**
     * Sets what is added to the variance.
     *
     * @param value more than 0; 1e-5 by default
     * @return these options
     */
    public Options epsilon(double value) {
      epsilon = Range.POSITIVE.check("epsilon", value);
      return this;
    }

    /**
     * Sets whether gamma learns. If not, the layer scales by 1, whatever gamma holds.
     *
     * @param value true by default
     * @return these options
     */
    public Options scale(boolean value) {
      scale = value;
      return this;
    }

    /**
     * Sets whether beta learns.
     *
     * @param value true by default
     * @return these options
     */
    public Options center(boolean value) {
      center = value;
      return this;
    }

    /**
     * Sets gamma's first values.
     *
     * @param value by default ones. With zeros, a residual block starts as the identity.
     * @return these options
     */
    public Options gammaInitializer(Initializer value) {
      gammaInitializer = requireNonNull(value, "gammaInitializer");
      return this;
    }
  }
}
