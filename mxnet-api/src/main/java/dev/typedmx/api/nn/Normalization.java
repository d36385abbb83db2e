package dev.typedmx.api.nn;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.MX;
import dev.typedmx.api.nn.ParameterMaker.Slot;
import dev.typedmx.internal.api.nn.GroupScales;
import dev.typedmx.internal.api.nn.InputCheck;
import dev.typedmx.internal.api.nn.Kernels;
import dev.typedmx.internal.api.nn.OlderForm;
import dev.typedmx.internal.api.optimizers.Range;
import dev.typedmx.internal.api.steps.StepScope;
import java.util.List;
import java.util.Optional;

/**
 * Normalizes each sample by its own statistics, in any mode: {@link Nn#layerNorm(long)}, {@link
 * Nn#groupNorm(long, long)} or {@link Nn#instanceNorm(long)}. Its parameters are {@code gamma} and
 * {@code beta}, with an element for each channel.
 */
public final class Normalization extends BuiltInLayer {
  /** Which elements share a mean and a variance. */
  enum Kind {
    LAYER,
    GROUP,
    INSTANCE
  }

  private final Kind kind;
  private final int groups;
  private final int channels;
  private final int axis;
  private final double epsilon;

  Normalization(ParameterMaker maker, Kind kind, int groups, int channels, Options o) {
    super(
        switch (kind) {
          case LAYER -> "layerNorm(" + channels + ")";
          case GROUP -> "groupNorm(" + groups + ", " + channels + ")";
          case INSTANCE -> "instanceNorm(" + channels + ")";
        },
        maker.make(
            List.of(
                new Slot("gamma", Shape.of(channels), ParameterMaker.ONES, o.scale),
                new Slot("beta", Shape.of(channels), ParameterMaker.ZEROS, o.center))));
    this.kind = kind;
    this.groups = groups;
    this.channels = channels;
    this.axis = o.axis;
    this.epsilon = o.epsilon;
  }

  @Override
  public NDArray forward(MX mx, NDArray x) {
    InputCheck input = check(x).dtype(parameter("gamma"));
    if (kind != Kind.LAYER) {
      input.atLeastAxes(3);
    }
    return Kernels.run(mx, x, input.extent(axis, channels).shape().ndim(), this::normalized);
  }

  private NDArray normalized(StepScope s, NDArray x) {
    NDArray gamma = parameter(s, "gamma");
    NDArray beta = parameter(s, "beta");
    if (kind == Kind.LAYER) {
      return s.npx.layerNorm(x, gamma, beta, o -> o.axis(axis).eps(epsilon));
    }
    int at = Math.floorMod(axis, StepScope.unnotedShape(x).ndim());
    NDArray data = at == 1 ? x : s.np.swapaxes(x, 1, at);
    // The operator for instances has only float32. They are groups of one channel.
    NDArray normal =
        kind == Kind.GROUP || x.dtype() != DType.FLOAT32
            ? s.nd.groupNorm(data, gamma, beta, o -> o.numGroups(groups).eps(epsilon))
            : s.nd.instanceNorm(data, gamma, beta, o -> o.eps(epsilon));
    return at == 1 ? normal : s.np.swapaxes(normal, 1, at);
  }

  @Override
  Optional<OlderForm> olderForm() {
    return kind == Kind.GROUP ? Optional.of(new GroupScales(groups, channels)) : Optional.empty();
  }

  /** The options of layer, group and instance normalization. */
  public static final class Options {
    private int axis;
    private double epsilon = 1e-5;
    private boolean scale;
    private boolean center = true;

    Options(Kind kind) {
      axis = kind == Kind.LAYER ? -1 : 1;
      scale = kind != Kind.INSTANCE;
    }

    /**
     * Sets the axis of the channels.
     *
     * @param value by default the last for layer normalization, and 1 for the others; a negative
     *     one counts from the end
     * @return these options
     */
    public Options axis(int value) {
      axis = value;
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
     * Sets whether gamma learns.
     *
     * @param value by default true, but false for instance normalization, as in Gluon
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
  }
}
