package dev.typedmx.api.nn;

import static java.util.Objects.requireNonNull;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.MX;
import dev.typedmx.api.Model;
import dev.typedmx.api.nn.Normalization.Kind;
import dev.typedmx.api.nn.ParameterMaker.Made;
import dev.typedmx.api.nn.ParameterMaker.Slot;
import dev.typedmx.api.ops.ActivationOptions;
import dev.typedmx.api.ops.LeakyReluOptions;
import dev.typedmx.internal.api.nn.InputCheck;
import dev.typedmx.internal.api.nn.Kernels;
import dev.typedmx.internal.api.nn.Sizes;
import dev.typedmx.internal.api.optimizers.Range;
import dev.typedmx.internal.api.steps.Extents;
import dev.typedmx.internal.api.steps.StepScope;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Makes layers, from {@link MX#nn()}.
 *
 * <pre>{@code
 * Nn nn = mx.nn();
 * Layer net =
 *     nn.sequence(
 *         nn.conv2d(1, 16, 3, o -> o.padding(1)), nn.relu(), nn.maxPool2d(2), nn.dense(16 * 4 * 4, 10));
 * NDArray scores = net.forward(mx, mx.np().zeros(Shape.of(32, 1, 8, 8)));
 * }</pre>
 *
 * <p>A layer is told its input's size, so its parameters exist from the start. The scope owns them,
 * and they have gradients attached. Defaults are Gluon's: float32, weights that are uniform between
 * -0.07 and 0.07, and biases of zero. {@link MX#seed} makes them repeat.
 *
 * <p>A size or an option that makes no sense throws {@link IllegalArgumentException}. A batch of no
 * samples gives an output of none.
 */
public final class Nn extends WindowFactories {
  private static final Initializer GLUONS_WEIGHTS = Initializer.uniform(0.07);

  private Nn(ParameterMaker maker) {
    super(maker);
  }

  /**
   * {@return what {@link MX#nn()} does}
   *
   * @param mx owns the parameters
   */
  public static Nn on(MX mx) {
    return new Nn(new ParameterMaker(requireNonNull(mx, "mx"), DType.FLOAT32, GLUONS_WEIGHTS));
  }

  /**
   * {@return a maker of layers whose weights start otherwise}
   *
   * @param initializer for the weights that have none in their options; biases and scales keep
   *     theirs
   */
  public Nn withInitializer(Initializer initializer) {
    return new Nn(
        new ParameterMaker(maker.mx(), maker.dtype(), requireNonNull(initializer, "initializer")));
  }

  /**
   * {@return a maker of layers that take and give another dtype than float32} Those of 16 bits keep
   * their parameters so, and compute in float32.
   *
   * @param dtype a floating-point one
   */
  public Nn withDtype(DType dtype) {
    if (!requireNonNull(dtype, "dtype").isFloatingPoint()) {
      throw new IllegalArgumentException(
          "dtype must be floating-point, but is " + dtype.numpyName());
    }
    return new Nn(new ParameterMaker(maker.mx(), dtype, maker.weights()));
  }

  /**
   * {@return an array with a gradient attached, for a layer of your own}
   *
   * @param shape its shape
   * @param initializer gives its first values
   */
  public NDArray parameter(Shape shape, Initializer initializer) {
    Slot slot =
        new Slot(
            "the parameter",
            requireNonNull(shape, "shape"),
            requireNonNull(initializer, "initializer"),
            true);
    return requireNonNull(maker.make(List.of(slot)).all().get(slot.name()));
  }

  /**
   * {@return layers that run one after another}
   *
   * @param layers in order
   */
  public Sequence sequence(Layer... layers) {
    return sequence(Arrays.asList(layers));
  }

  /**
   * {@return the layers of a list, which run one after another}
   *
   * @param layers in order; the list is copied
   */
  public Sequence sequence(List<? extends Layer> layers) {
    return new Sequence(requireNonNull(layers, "layers"));
  }

  /**
   * {@return a block that adds its input to what some layers make of it}
   *
   * @param layers in order; together they keep the shape, unless there is a {@link
   *     Residual#withShortcut shortcut}
   */
  public Residual residual(Layer... layers) {
    return new Residual(sequence(layers), null);
  }

  /**
   * {@return a model as a layer, to fine-tune it or to build on it} Its parameters are the model's
   * own arrays, under their names there. If none has a gradient, they all get one, so {@link
   * Layer#freeze} it to keep them as they are.
   *
   * <p>{@code nn.model(net.toModel(mx, example))} is Gluon's {@code hybridize}: it trains the
   * parameters of {@code net}, in one native call for the whole network.
   *
   * @param model with one input and one output, such as {@link Model#upTo} leaves; it must stay
   *     open
   */
  public Layer model(Model model) {
    if (requireNonNull(model, "model").inputNames().size() != 1
        || model.outputNames().size() != 1) {
      throw new IllegalArgumentException(
          "A layer needs a model of one input and one output, but this is "
              + model
              + ". Cut it with upTo, or call its forward in a Layer of your own.");
    }
    String input = model.inputNames().get(0);
    Made parameters = new Made(model.parameters(), model.trainableParameters());
    Layer layer =
        BuiltInLayer.of(
            model.toString(), parameters, (mx, x) -> model.forward(mx, Map.of(input, x)).get(0));
    return model.parameters().values().stream().anyMatch(NDArray::hasGrad)
        ? layer
        : layer.unfreeze();
  }

  /**
   * {@return a fully connected layer, which gives (batch, outputs)}
   *
   * @param inputs the elements of a sample, which is all axes after the first
   * @param outputs the elements that it gives for each sample
   */
  public Dense dense(long inputs, long outputs) {
    return dense(inputs, outputs, options -> {});
  }

  /**
   * {@return a fully connected layer, which gives (batch, outputs), with options}
   *
   * @param inputs the elements of a sample, which is all axes after the first
   * @param outputs the elements that it gives for each sample
   * @param options sets the options
   */
  public Dense dense(long inputs, long outputs, Consumer<Dense.Options> options) {
    return new Dense(
        maker,
        Sizes.positive("inputs", inputs),
        Sizes.positive("outputs", outputs),
        set(new Dense.Options(), options));
  }

  /**
   * {@return a table that gives a vector for each id, on a new last axis} Its parameter is {@code
   * weight}, of shape (count, width).
   *
   * @param count how many ids there are; one that is not from 0 to less than this is refused
   * @param width the length of a vector
   */
  public Layer embedding(long count, long width) {
    int rows = Sizes.positive("count", count);
    int columns = Sizes.positive("width", width);
    Made table = maker.make(List.of(maker.weight("weight", Shape.of(rows, columns), null)));
    NDArray weight = requireNonNull(table.all().get("weight"));
    return BuiltInLayer.of(
        "embedding(%s, %s)".formatted(rows, columns),
        table,
        (mx, ids) ->
            StepScope.one(
                mx,
                s -> {
                  // Only the gradient, which is a sum, needs more than 16 bits.
                  NDArray found =
                      s.npx.embedding(ids, s.isRecording() ? Kernels.widened(s, weight) : weight);
                  return s.as(found, weight.dtype());
                }));
  }

  /**
   * {@return a layer that normalizes each channel over the batch}
   *
   * @param channels the extent of axis 1
   */
  public BatchNorm batchNorm(long channels) {
    return batchNorm(channels, options -> {});
  }

  /**
   * {@return a layer that normalizes each channel over the batch, with options}
   *
   * @param channels the extent of axis 1
   * @param options sets the options
   */
  public BatchNorm batchNorm(long channels, Consumer<BatchNorm.Options> options) {
    return new BatchNorm(
        maker, Sizes.positive("channels", channels), set(new BatchNorm.Options(), options));
  }

  /**
   * {@return a layer that normalizes along the last axis}
   *
   * @param channels the extent of that axis
   */
  public Normalization layerNorm(long channels) {
    return layerNorm(channels, options -> {});
  }

  /**
   * {@return a layer that normalizes along the last axis, with options}
   *
   * @param channels the extent of that axis
   * @param options sets the options
   */
  public Normalization layerNorm(long channels, Consumer<Normalization.Options> options) {
    return normalization(Kind.LAYER, 1, channels, options);
  }

  /**
   * {@return a layer that normalizes each group of channels of each sample}
   *
   * @param groups how many there are; it must divide the channels
   * @param channels the extent of axis 1
   */
  public Normalization groupNorm(long groups, long channels) {
    return groupNorm(groups, channels, options -> {});
  }

  /**
   * {@return a layer that normalizes each group of channels of each sample, with options}
   *
   * @param groups how many there are; it must divide the channels
   * @param channels the extent of axis 1
   * @param options sets the options
   */
  public Normalization groupNorm(
      long groups, long channels, Consumer<Normalization.Options> options) {
    return normalization(Kind.GROUP, groups, channels, options);
  }

  /**
   * {@return a layer that normalizes each channel of each sample}
   *
   * @param channels the extent of axis 1
   */
  public Normalization instanceNorm(long channels) {
    return instanceNorm(channels, options -> {});
  }

  /**
   * {@return a layer that normalizes each channel of each sample, with options}
   *
   * @param channels the extent of axis 1
   * @param options sets the options
   */
  public Normalization instanceNorm(long channels, Consumer<Normalization.Options> options) {
    return normalization(Kind.INSTANCE, channels, channels, options);
  }

  /**
   * {@return a layer that zeroes random elements in training mode, and scales the others up}
   *
   * @param rate the share that is zeroed, from 0 to less than 1
   * @param axes those along which all elements share their fate, such as 2 and 3 to drop whole
   *     feature maps; usually none
   */
  public Layer dropout(double rate, long... axes) {
    Range.FRACTION.check("rate", rate);
    long[] shared = axes.clone();
    return BuiltInLayer.alike(
        "dropout(" + rate + ")",
        (s, x) -> {
          long[] counted = Extents.distinctAxes(StepScope.unnotedShape(x), shared);
          return rate == 0 ? s.np.copy(x) : s.npx.dropout(x, o -> o.p(rate).axes(counted));
        });
  }

  /**
   * {@return an LSTM over (steps, batch, inputs)}
   *
   * @param inputs the elements of each step
   * @param hidden the elements of a state
   */
  public Recurrent lstm(long inputs, long hidden) {
    return lstm(inputs, hidden, options -> {});
  }

  /**
   * {@return an LSTM over (steps, batch, inputs), with options}
   *
   * @param inputs the elements of each step
   * @param hidden the elements of a state
   * @param options sets the options
   */
  public Recurrent lstm(long inputs, long hidden, Consumer<Recurrent.Options> options) {
    return Recurrent.of(
        maker,
        true,
        Sizes.positive("inputs", inputs),
        Sizes.positive("hidden", hidden),
        set(new Recurrent.Options(), options));
  }

  /**
   * {@return a GRU over (steps, batch, inputs)}
   *
   * @param inputs the elements of each step
   * @param hidden the elements of a state
   */
  public Recurrent gru(long inputs, long hidden) {
    return gru(inputs, hidden, options -> {});
  }

  /**
   * {@return a GRU over (steps, batch, inputs), with options}
   *
   * @param inputs the elements of each step
   * @param hidden the elements of a state
   * @param options sets the options
   */
  public Recurrent gru(long inputs, long hidden, Consumer<Recurrent.Options> options) {
    return Recurrent.of(
        maker,
        false,
        Sizes.positive("inputs", inputs),
        Sizes.positive("hidden", hidden),
        set(new Recurrent.Options(), options));
  }

  /**
   * {@return attention over (batch, length, width)}
   *
   * @param width the elements of each position
   * @param heads how many heads share them; it must divide the width
   */
  public Attention multiHeadAttention(long width, long heads) {
    return multiHeadAttention(width, heads, options -> {});
  }

  /**
   * {@return attention over (batch, length, width), with options}
   *
   * @param width the elements of each position
   * @param heads how many heads share them; it must divide the width
   * @param options sets the options
   */
  public Attention multiHeadAttention(long width, long heads, Consumer<Attention.Options> options) {
    Sizes.divides("heads", Sizes.positive("heads", heads), "width", Sizes.positive("width", width));
    return new Attention(maker, (int) width, (int) heads, set(new Attention.Options(), options));
  }

  /** {@return a layer that makes one axis of all after the first} */
  public Layer flatten() {
    return BuiltInLayer.of(
        "flatten()",
        Made.NONE,
        (mx, x) -> {
          new InputCheck("flatten()", "its input", x).atLeastAxes(1);
          return Kernels.run(mx, x, (s, data) -> s.npx.batchFlatten(data));
        });
  }

  /** {@return the activation {@code max(x, 0)}} */
  public Layer relu() {
    return activation("relu()", ActivationOptions.ActType.RELU);
  }

  /** {@return the activation {@code 1 / (1 + exp(-x))}} */
  public Layer sigmoid() {
    return activation("sigmoid()", ActivationOptions.ActType.SIGMOID);
  }

  /** {@return the activation of the hyperbolic tangent} */
  public Layer tanh() {
    return activation("tanh()", ActivationOptions.ActType.TANH);
  }

  /** {@return the activation {@code log(1 + exp(x))}, Gluon's {@code softrelu}} */
  public Layer softplus() {
    return activation("softplus()", ActivationOptions.ActType.SOFTRELU);
  }

  /** {@return the activation {@code x / (1 + abs(x))}} */
  public Layer softsign() {
    return activation("softsign()", ActivationOptions.ActType.SOFTSIGN);
  }

  /**
   * {@return the activation {@code x > 0 ? x : slope * x}}
   *
   * @param slope at least 0
   */
  public Layer leakyRelu(double slope) {
    Range.NOT_NEGATIVE.check("slope", slope);
    return rectifier(
        "leakyRelu(" + slope + ")", o -> o.actType(LeakyReluOptions.ActType.LEAKY).slope(slope));
  }

  /**
   * {@return a leaky ReLU that learns its slopes} They are the parameter {@code alpha}, and start
   * at 0.25.
   *
   * @param channels the extent of axis 1, or 1 for one slope throughout
   */
  public Layer prelu(long channels) {
    Shape shape = Shape.of(Sizes.positive("channels", channels));
    Made slopes = maker.make(List.of(new Slot("alpha", shape, Initializer.constant(0.25), true)));
    NDArray alpha = requireNonNull(slopes.all().get("alpha"));
    String description = "prelu(" + channels + ")";
    return BuiltInLayer.of(
        description,
        slopes,
        (mx, x) -> {
          InputCheck input =
              new InputCheck(description, "its input", x).dtype(alpha).atLeastAxes(1);
          if (channels > 1) {
            input.extent(1, channels);
          }
          return Kernels.run(
              mx, x, (s, data) -> s.npx.leakyRelu(data, o -> o.gamma(Kernels.widened(s, alpha))));
        });
  }

  /** {@return the activation {@code x > 0 ? x : exp(x) - 1}} */
  public Layer elu() {
    return elu(1);
  }

  /**
   * {@return the activation {@code x > 0 ? x : alpha * (exp(x) - 1)}}
   *
   * @param alpha at least 0
   */
  public Layer elu(double alpha) {
    Range.NOT_NEGATIVE.check("alpha", alpha);
    return rectifier(
        "elu(" + alpha + ")", o -> o.actType(LeakyReluOptions.ActType.ELU).slope(alpha));
  }

  /** {@return the scaled ELU of self-normalizing networks} */
  public Layer selu() {
    return rectifier("selu()", o -> o.actType(LeakyReluOptions.ActType.SELU));
  }

  /** {@return the exact GELU: x times the normal distribution function of x} */
  public Layer gelu() {
    return rectifier("gelu()", o -> o.actType(LeakyReluOptions.ActType.GELU));
  }

  /** {@return the activation {@code x * sigmoid(x)}, also called swish} */
  public Layer silu() {
    return BuiltInLayer.alike("silu()", (s, x) -> s.np.multiply(x, s.npx.sigmoid(x)));
  }

  /**
   * {@return a layer that turns the scores on the last axis into probabilities} It is for serving:
   * a cross entropy takes the scores themselves.
   */
  public Layer softmax() {
    return BuiltInLayer.alike("softmax()", (s, x) -> s.npx.softmax(x));
  }

  private Normalization normalization(
      Kind kind, long groups, long channels, Consumer<Normalization.Options> options) {
    int all = Sizes.positive("channels", channels);
    Sizes.divides("groups", Sizes.positive("groups", groups), "channels", all);
    return new Normalization(
        maker, kind, (int) groups, all, set(new Normalization.Options(kind), options));
  }

  private static Layer activation(String description, ActivationOptions.ActType type) {
    return BuiltInLayer.alike(description, (s, x) -> s.npx.activation(x, type));
  }

  private static Layer rectifier(String description, Consumer<LeakyReluOptions> options) {
    return BuiltInLayer.alike(
        description,
        (s, x) ->
            StepScope.unnotedShape(x).ndim() > 0
                ? s.npx.leakyRelu(x, options)
                : s.reshape(s.npx.leakyRelu(s.np.ravel(x), options), Shape.of()));
  }
}
