package dev.typedmx.api.nn;

import static java.util.Objects.requireNonNull;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.MX;
import dev.typedmx.api.nn.ParameterMaker.Made;
import dev.typedmx.api.nn.ParameterMaker.Slot;
import dev.typedmx.internal.api.nn.Kernels;
import dev.typedmx.internal.api.nn.OlderForm;
import dev.typedmx.internal.api.nn.RecurrentSteps;
import dev.typedmx.internal.api.nn.RecurrentWeights;
import dev.typedmx.internal.api.nn.Sizes;
import dev.typedmx.internal.api.optimizers.Range;
import dev.typedmx.internal.api.steps.StepScope;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * An {@link Nn#lstm(long, long) LSTM} or a {@link Nn#gru(long, long) GRU}. It takes (steps, batch,
 * inputs), and gives (steps, batch, directions * hidden). {@link #forward} starts from zeros, and
 * {@link #run(MX, NDArray, List) run} carries states from call to call.
 *
 * <p>Its one parameter is {@code rnn_param}, as in Gluon 2.0: all the weights end to end, and then
 * all the biases.
 */
public final class Recurrent extends BuiltInLayer {
  private final RecurrentWeights weights;
  private final double dropout;
  private final boolean batchFirst;

  /**
   * What a run gives.
   *
   * @param output the last layer's state at each step
   * @param states the states after the last step, each of shape (layers * directions, batch,
   *     hidden): the hidden state, and for an LSTM then the cell
   */
  public record Result(NDArray output, List<NDArray> states) {}

  private Recurrent(ParameterMaker maker, RecurrentWeights weights, Options o) {
    super(weights.toString(), parameters(maker, weights, o));
    this.weights = weights;
    this.dropout = o.dropout;
    this.batchFirst = o.batchFirst;
  }

  static Recurrent of(ParameterMaker maker, boolean lstm, int inputs, int hidden, Options o) {
    if (!lstm && o.forgetBias != 0) {
      throw new IllegalArgumentException("forgetBias is only for an LSTM");
    }
    return new Recurrent(
        maker, new RecurrentWeights(lstm, inputs, hidden, o.layers, o.bidirectional ? 2 : 1), o);
  }

  private static Made parameters(ParameterMaker maker, RecurrentWeights weights, Options o) {
    Initializer joined =
        (mx, whole) -> {
          List<NDArray> flat = new ArrayList<>();
          for (RecurrentWeights.Piece piece : weights.pieces()) {
            Initializer own =
                piece.shape().ndim() == 1 ? biases(piece, o.forgetBias) : o.initializer;
            NDArray values =
                ParameterMaker.values(mx, maker.weight(piece.name(), piece.shape(), own));
            flat.add(mx.np().ravel(mx.np().cast(values, DType.FLOAT64)));
          }
          return mx.np().concatenate(flat);
        };
    return maker.make(
        List.of(new Slot(RecurrentWeights.NAME, Shape.of(weights.size()), joined, true)));
  }

  /** An LSTM's second gate is the one that forgets. */
  private static Initializer biases(RecurrentWeights.Piece piece, double forget) {
    if (forget == 0 || !piece.name().endsWith("i2h_bias")) {
      return ParameterMaker.ZEROS;
    }
    return (mx, shape) ->
        mx.np().repeat(mx.array(new double[] {0, forget, 0, 0}), Math.toIntExact(shape.size() / 4));
  }

  @Override
  public NDArray forward(MX mx, NDArray x) {
    return StepScope.one(mx, s -> steps(s, x, List.of(), null).get(0));
  }

  /**
   * {@return the output and the last states, from states of zeros}
   *
   * @param mx owns the results, and gives the modes
   * @param x the input
   */
  public Result run(MX mx, NDArray x) {
    return run(mx, x, List.of());
  }

  /**
   * {@return the output and the last states}
   *
   * @param mx owns the results, and gives the modes
   * @param x the input
   * @param states the first states, as {@link Result#states} has them; or none, for zeros
   */
  public Result run(MX mx, NDArray x, List<NDArray> states) {
    return result(StepScope.all(mx, s -> steps(s, x, states, null)));
  }

  /**
   * {@return the output and the last states, for sequences that are padded at their ends} Past a
   * sequence's length its output is 0, and its states stand still.
   *
   * @param mx owns the results, and gives the modes
   * @param x the input
   * @param states the first states, as {@link Result#states} has them; or none, for zeros
   * @param lengths of shape (batch)
   */
  public Result run(MX mx, NDArray x, List<NDArray> states, NDArray lengths) {
    requireNonNull(lengths, "lengths");
    return result(StepScope.all(mx, s -> steps(s, x, states, lengths)));
  }

  private static Result result(List<NDArray> arrays) {
    return new Result(arrays.get(0), List.copyOf(arrays.subList(1, arrays.size())));
  }

  private List<NDArray> steps(
      StepScope s, NDArray x, List<NDArray> states, @Nullable NDArray lengths) {
    NDArray flat = parameter(RecurrentWeights.NAME);
    check(x).dtype(flat).axes(3).extent(2, weights.inputs());
    NDArray data = batchFirst ? s.np.swapaxes(Kernels.widened(s, x), 0, 1) : Kernels.widened(s, x);
    List<NDArray> results =
        new ArrayList<>(
            new RecurrentSteps(s, weights, dropout)
                .run(data, flat, requireNonNull(states, "states"), lengths));
    if (batchFirst) {
      results.set(0, s.np.swapaxes(results.get(0), 0, 1));
    }
    return s.as(results, x.dtype());
  }

  @Override
  Optional<OlderForm> olderForm() {
    return Optional.of(weights);
  }

  /** The options of an LSTM or a GRU. */
  public static final class Options {
    private int layers = 1;
    private boolean bidirectional;
    private double dropout;
    private boolean batchFirst;
    private double forgetBias;
    private @Nullable Initializer initializer;

    Options() {}

    /**
     * Sets how many layers are stacked.
     *
     * @param value 1 by default
     * @return these options
     */
    public Options layers(long value) {
      layers = Sizes.positive("layers", value);
      return this;
    }

    /**
     * Has each layer read the sequence backward too, which doubles the width of the output.
     *
     * @param value false by default
     * @return these options
     */
    public Options bidirectional(boolean value) {
      bidirectional = value;
      return this;
    }

    /**
     * Sets the share of elements that is dropped between two layers, in training mode.
     *
     * @param value from 0, which is the default, to less than 1
     * @return these options
     */
    public Options dropout(double value) {
      dropout = Range.FRACTION.check("dropout", value);
      return this;
    }

    /**
     * Puts the batch before the steps in the input and the output, as a loader does. It is Gluon's
     * {@code layout="NTC"}, and the states keep their shape.
     *
     * @param value false by default
     * @return these options
     */
    public Options batchFirst(boolean value) {
      batchFirst = value;
      return this;
    }

    /**
     * Sets the first values of each matrix. The biases start as zeros.
     *
     * @param value by default that of {@link Nn#withInitializer}
     * @return these options
     */
    public Options weightInitializer(Initializer value) {
      initializer = requireNonNull(value, "weightInitializer");
      return this;
    }

    /**
     * Sets the first bias of an LSTM's forget gates, as Gluon's {@code LSTMBias} does.
     *
     * @param value at least 0, which is the default; 1 helps it to remember from the start
     * @return these options
     */
    public Options forgetBias(double value) {
      forgetBias = Range.NOT_NEGATIVE.check("forgetBias", value);
      return this;
    }
  }
}
