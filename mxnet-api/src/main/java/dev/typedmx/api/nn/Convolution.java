package dev.typedmx.api.nn;

import static java.util.Objects.requireNonNull;

import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.MX;
import dev.typedmx.api.nn.ParameterMaker.Made;
import dev.typedmx.api.nn.ParameterMaker.Slot;
import dev.typedmx.internal.api.nn.InputCheck;
import dev.typedmx.internal.api.nn.Kernels;
import dev.typedmx.internal.api.nn.Sizes;
import dev.typedmx.internal.api.nn.Window;
import dev.typedmx.internal.api.steps.Extents;
import dev.typedmx.internal.api.steps.StepScope;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * A convolution or a transposed one, such as {@link Nn#conv2d(long, long, long)}. It takes and
 * gives (batch, channels, one to three spatial axes).
 *
 * <p>Its parameters are {@code weight} and {@code bias}. The weight's shape is (outputs, inputs /
 * groups, kernel), or if transposed (inputs, outputs / groups, kernel).
 */
public final class Convolution extends BuiltInLayer {
  private final int inputs;
  private final int outputs;
  private final int groups;
  private final Window window;
  private final long @Nullable [] outputPadding;
  private final @Nullable Layer activation;

  private Convolution(
      String description,
      Made parameters,
      int inputs,
      int outputs,
      Window window,
      long @Nullable [] outputPadding,
      Options o) {
    super(description, parameters);
    this.inputs = inputs;
    this.outputs = outputs;
    this.groups = o.groups;
    this.window = window;
    this.outputPadding = outputPadding;
    this.activation = o.activation;
  }

  static Convolution of(
      ParameterMaker maker, boolean transposed, int inputs, int outputs, Shape kernel, Options o) {
    Window window = Window.of("kernel", kernel, o.stride, o.padding, o.dilation);
    Sizes.divides("groups", o.groups, "inputs", inputs);
    Sizes.divides("groups", o.groups, "outputs", outputs);
    if (!transposed && LongStream.of(o.outputPadding).anyMatch(extra -> extra != 0)) {
      throw new IllegalArgumentException("outputPadding is only for transposed convolutions");
    }
    long[] outputPadding = transposed ? window.outputPadding(o.outputPadding) : null;
    Shape channels =
        transposed ? Shape.of(inputs, outputs / o.groups) : Shape.of(outputs, inputs / o.groups);
    Slot weight =
        maker.weight("weight", Extents.append(channels, kernel.toArray()), o.weightInitializer);
    Slot bias = new Slot("bias", Shape.of(outputs), o.biasInitializer, true);
    Made parameters = maker.make(o.bias ? List.of(weight, bias) : List.of(weight));
    String description =
        "conv%sd%s(%s, %s, %s)"
            .formatted(kernel.ndim(), transposed ? "Transpose" : "", inputs, outputs, window);
    return new Convolution(description, parameters, inputs, outputs, window, outputPadding, o);
  }

  @Override
  public NDArray forward(MX mx, NDArray x) {
    InputCheck input =
        check(x).dtype(parameter("weight")).axes(window.kernel().ndim() + 2).extent(1, inputs);
    if (outputPadding == null) {
      window.checkFits(input);
    }
    Layer then = activation;
    return then == null
        ? Kernels.run(mx, x, this::filtered)
        : through(mx, m -> output(then, m, Kernels.run(m, x, this::filtered)));
  }

  private NDArray filtered(StepScope s, NDArray x) {
    long[] extra = outputPadding;
    if (extra == null) {
      return s.npx.convolution(
          x,
          parameter(s, "weight"),
          window.kernel(),
          outputs,
          o -> {
            o.stride(window.stride()).pad(window.padding()).dilate(window.dilation());
            o.numGroup(groups);
            if (has("bias")) {
              o.bias(parameter(s, "bias"));
            }
          });
    }
    return s.npx.deconvolution(
        x,
        parameter(s, "weight"),
        window.kernel(),
        outputs,
        o -> {
          o.stride(window.stride()).pad(window.padding()).dilate(window.dilation());
          o.numGroup(groups).adj(extra);
          if (has("bias")) {
            o.bias(parameter(s, "bias"));
          }
        });
  }

  @Override
  public Map<String, Layer> children() {
    return activation == null ? Map.of() : Map.of("act", activation);
  }

  /** The options of a convolution. One number stands for every spatial axis. */
  public static final class Options {
    private long[] stride = {1};
    private long[] padding = {0};
    private long[] dilation = {1};
    private long[] outputPadding = {0};
    private int groups = 1;
    private boolean bias = true;
    private @Nullable Layer activation;
    private @Nullable Initializer weightInitializer;
    private Initializer biasInitializer = ParameterMaker.ZEROS;

    Options() {}

    /**
     * Sets how far the kernel moves at a time.
     *
     * @param values 1 by default
     * @return these options
     */
    public Options stride(long... values) {
      stride = values.clone();
      return this;
    }

    /**
     * Sets how many zeros are put at each end of the input. A transposed convolution cuts as much
     * from each end of its output.
     *
     * @param values 0 by default
     * @return these options
     */
    public Options padding(long... values) {
      padding = values.clone();
      return this;
    }

    /**
     * Sets the distance between the kernel's elements.
     *
     * @param values 1 by default
     * @return these options
     */
    public Options dilation(long... values) {
      dilation = values.clone();
      return this;
    }

    /**
     * Lengthens the output of a transposed convolution, at its far end.
     *
     * @param values from 0, which is the default, to less than the stride
     * @return these options
     */
    public Options outputPadding(long... values) {
      outputPadding = values.clone();
      return this;
    }

    /**
     * Splits the channels into groups that do not mix.
     *
     * @param value 1 by default; it must divide the inputs and the outputs
     * @return these options
     */
    public Options groups(long value) {
      groups = Sizes.positive("groups", value);
      return this;
    }

    /**
     * Sets whether a bias is added.
     *
     * @param value true by default
     * @return these options
     */
    public Options bias(boolean value) {
      bias = value;
      return this;
    }

    /**
     * Passes the output through a layer, as {@link Dense.Options#activation} does.
     *
     * @param value such as {@link Nn#relu()}
     * @return these options
     */
    public Options activation(Layer value) {
      activation = requireNonNull(value, "activation");
      return this;
    }

    /**
     * Sets the kernels' first values.
     *
     * @param value by default that of {@link Nn#withInitializer}
     * @return these options
     */
    public Options weightInitializer(Initializer value) {
      weightInitializer = requireNonNull(value, "weightInitializer");
      return this;
    }

    /**
     * Sets the bias's first values.
     *
     * @param value by default zeros
     * @return these options
     */
    public Options biasInitializer(Initializer value) {
      biasInitializer = requireNonNull(value, "biasInitializer");
      return this;
    }
  }
}
