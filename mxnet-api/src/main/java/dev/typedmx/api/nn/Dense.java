package dev.typedmx.api.nn;

import static java.util.Objects.requireNonNull;

import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.MX;
import dev.typedmx.api.nn.ParameterMaker.Slot;
import dev.typedmx.internal.api.nn.InputCheck;
import dev.typedmx.internal.api.nn.Kernels;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A fully connected layer, from {@link Nn#dense(long, long)}. Its parameters are {@code weight}, of
 * shape (outputs, inputs), and {@code bias}.
 */
public final class Dense extends BuiltInLayer {
  private final long inputs;
  private final int outputs;
  private final boolean flatten;
  private final @Nullable Layer activation;

  Dense(ParameterMaker maker, int inputs, int outputs, Options o) {
    super("dense(%s, %s)".formatted(inputs, outputs), maker.make(slots(maker, inputs, outputs, o)));
    this.inputs = inputs;
    this.outputs = outputs;
    this.flatten = o.flatten;
    this.activation = o.activation;
  }

  private static List<Slot> slots(ParameterMaker maker, int inputs, int outputs, Options o) {
    Slot weight = maker.weight("weight", Shape.of(outputs, inputs), o.weightInitializer);
    Slot bias = new Slot("bias", Shape.of(outputs), o.biasInitializer, true);
    return o.bias ? List.of(weight, bias) : List.of(weight);
  }

  @Override
  public NDArray forward(MX mx, NDArray x) {
    InputCheck input = check(x).dtype(parameter("weight"));
    if (flatten) {
      input.atLeastAxes(2).sampleSize(inputs);
    } else {
      input.extent(-1, inputs);
    }
    Layer then = activation;
    return then == null ? product(mx, x) : through(mx, m -> output(then, m, product(m, x)));
  }

  private NDArray product(MX mx, NDArray x) {
    return Kernels.run(
        mx,
        x,
        (s, data) ->
            s.npx.fullyConnected(
                data,
                parameter(s, "weight"),
                outputs,
                o -> {
                  o.flatten(flatten);
                  if (has("bias")) {
                    o.bias(parameter(s, "bias"));
                  }
                }));
  }

  @Override
  public Map<String, Layer> children() {
    return activation == null ? Map.of() : Map.of("act", activation);
  }

  /** The options of {@link Nn#dense(long, long, Consumer)}. */
  public static final class Options {
    private boolean bias = true;
    private boolean flatten = true;
    private @Nullable Layer activation;
    private @Nullable Initializer weightInitializer;
    private Initializer biasInitializer = ParameterMaker.ZEROS;

    Options() {}

    /**
     * Sets whether all axes after the first are one sample. If not, the layer acts on the last axis
     * and keeps the others, as a sequence of tokens needs.
     *
     * @param value true by default
     * @return these options
     */
    public Options flatten(boolean value) {
      flatten = value;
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
     * Passes the output through a layer. That takes no place in a sequence, so the parameters have
     * the names that they have with Gluon's {@code activation=}.
     *
     * @param value such as {@link Nn#relu()}
     * @return these options
     */
    public Options activation(Layer value) {
      activation = requireNonNull(value, "activation");
      return this;
    }

    /**
     * Sets the weight's first values.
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
