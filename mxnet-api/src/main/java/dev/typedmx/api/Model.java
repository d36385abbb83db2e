package dev.typedmx.api;

import static java.util.Objects.requireNonNull;

import dev.typedmx.DType;
import dev.typedmx.MXNetException;
import dev.typedmx.NDArray;
import dev.typedmx.internal.api.export.ModelView;
import dev.typedmx.internal.api.model.ForwardPass;
import dev.typedmx.internal.api.model.Network;
import dev.typedmx.internal.api.model.Predictor;
import dev.typedmx.internal.api.model.Storage;
import dev.typedmx.internal.api.precision.LowPrecision;
import dev.typedmx.internal.edge.NDArrays;
import dev.typedmx.internal.edge.Scopes;
import dev.typedmx.internal.memory.Owner;
import java.io.IOException;
import java.io.InvalidObjectException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.lang.ref.Reference;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A graph of operators with its parameters, from {@link MX#loadModel(Path, Path)} or on MXNet 2.0
 * {@code MX.trace}.
 *
 * <pre>{@code
 * Model net = mx.loadModel(Path.of("net-symbol.json"), Path.of("net-0000.params"));
 * try (MX request = mx.child()) {
 *   NDArray x = request.array(pixels, Shape.of(1, 3, 224, 224));
 *   float[] scores = net.predict(request, Map.of("data", x)).get(0).toFloatArray();
 * }
 * }</pre>
 *
 * <p>Any thread may use a model. It closes with the scope that made it, and then its methods that
 * compute or write throw {@link IllegalStateException}.
 *
 * <p>Serializing keeps the graph and the parameters' values, but no gradients. What is read back is
 * on the CPU, and is freed by the garbage collector unless it is closed.
 */
public final class Model implements AutoCloseable, Serializable {
  private static final long serialVersionUID = 1;

  static {
    ModelView.install(
        model -> {
          model.checkOpen();
          return model.network;
        });
  }

  private final transient Owner owner;
  private final transient Network network;
  private final transient List<NDArray> owned;
  private final transient Predictor predictor;
  private final transient ForwardPass forward;

  /** Moves the arrays that it is to own to its owner. */
  Model(Owner owner, Network network, Collection<NDArray> owned) {
    this.owner = owner;
    this.network = network;
    this.owned = List.copyOf(owned);
    predictor = new Predictor(network);
    forward = new ForwardPass(network, predictor);
    owner.own(predictor.handle(), this);
    owned.forEach(array -> NDArrays.giveTo(owner, array));
  }

  /**
   * {@return the names of the arrays that a caller provides} The labels of loss heads are not among
   * them.
   */
  public List<String> inputNames() {
    return network.inputNames();
  }

  /** {@return a name for each output, in their order, such as {@code softmax_output}} */
  public List<String> outputNames() {
    return network.outputNames();
  }

  /**
   * {@return the type of each input and output, such as {@code float32[batch, 3, ?, ?]}} They are
   * inferred from the graph and its parameters, once, and nothing is computed.
   *
   * <p>A {@code ?} is an extent that can vary, though perhaps not freely. The types refuse nothing:
   * a dense layer of {@code float32[batch, 784]} also answers for images of 28 by 28.
   *
   * <p>A file seldom declares its inputs. So the model looks for inputs that every layer takes,
   * varies their axes, ranks and dtypes, and reports what stays the same. {@code ...} is any number
   * of axes, and a type with no dtype takes several. {@code [...]} says nothing: it is the type of
   * a result whose size depends on values, and of any array that the search finds nothing about.
   */
  public Signature signature() {
    checkOpen();
    return new Signature(network.inputTypes(), network.outputTypes());
  }

  /** {@return a table of the layers, with their operators, output types and parameter counts} */
  public String summary() {
    checkOpen();
    return network.summary();
  }

  /**
   * Times a prediction layer by layer. Each layer runs by itself a few times, and its least time
   * counts. The total is more than that of {@link #predict}, which fuses layers and waits once.
   *
   * @param mx gives the device, and is left with no new array
   * @param inputs as for {@link #predict}
   * @return a table of the time of each layer, and one of each operator's
   * @throws IllegalArgumentException if {@link #predict} would refuse the inputs
   * @throws MXNetException if a layer fails
   */
  public String profile(MX mx, Map<String, NDArray> inputs) {
    checkOpen();
    try {
      return predictor.profile(mx, inputs);
    } finally {
      Reference.reachabilityFence(this);
    }
  }

  /** {@return the name of each output of each layer, from the inputs on, for {@link #upTo}} */
  public List<String> layerNames() {
    return network.layerNames();
  }

  /**
   * {@return the trainable parameters and the auxiliary states, by their names in the graph} These
   * are the arrays that the model computes with, so writing to one changes the model. The map
   * itself cannot be changed.
   */
  public Map<String, NDArray> parameters() {
    return network.parameters();
  }

  /** {@return those of {@link #parameters} that can be learned from gradients} */
  public Map<String, NDArray> trainableParameters() {
    return network.parameters(false);
  }

  /**
   * {@return those of {@link #parameters} that layers update themselves} The moving means and
   * variances of batch normalization are such.
   */
  public Map<String, NDArray> auxiliaryStates() {
    return network.parameters(true);
  }

  /**
   * Computes the outputs for inference, and waits for them. Whatever the scope's modes, nothing is
   * recorded, dropout keeps everything, and no parameter changes.
   *
   * <p>Inputs can have any batch size. Shapes that recur are compiled to run faster, which can
   * change the last digits of the results: see {@link EngineOptions#fusion}.
   *
   * @param mx owns the outputs
   * @param inputs an array for each of {@link #inputNames}; labels are ignored
   * @return a new array for each of {@link #outputNames}
   * @throws IllegalArgumentException if an input is missing, unknown or empty, has a shape or a
   *     dtype that the graph cannot take, or leads to a value that a layer's guard refuses
   * @throws MXNetException if a layer fails
   * @throws IllegalStateException if the scope is being traced
   */
  public List<NDArray> predict(MX mx, Map<String, NDArray> inputs) {
    checkOpen();
    try {
      return predictor.predict(mx, inputs);
    } finally {
      Reference.reachabilityFence(this);
    }
  }

  /**
   * Calls the model as an operator is called: it follows the scope's modes, and is recorded for its
   * gradients or traced.
   *
   * <p>In training mode, each call moves the statistics of the batch normalizations. One whose
   * gamma and beta have no gradient attached is frozen instead: it uses its moving statistics, and
   * leaves them. One whose gamma is fixed is frozen only while no parameter of the model has a
   * gradient.
   *
   * @param mx owns the outputs, and gives the modes
   * @param inputs an array for each of {@link #inputNames}. With labels too, a loss head such as
   *     {@code SoftmaxOutput} gives the gradient of its loss, and otherwise that of its output.
   * @return a new array for each of {@link #outputNames}
   * @throws IllegalArgumentException if an input is missing, unknown or empty, has a shape or a
   *     dtype that the graph cannot take, or leads to a value that a layer's guard refuses
   * @throws MXNetException if a layer fails
   * @throws IllegalStateException if the scope records, and the graph has layers that were
   *     quantized before it was exported
   */
  public List<NDArray> forward(MX mx, Map<String, NDArray> inputs) {
    checkOpen();
    try {
      return forward.run(mx, inputs);
    } finally {
      Reference.reachabilityFence(this);
    }
  }

  /**
   * Makes a quicker model with the same inputs and outputs, whose 2-D convolutions and dense layers
   * compute in a lower precision.
   *
   * <p>It is measured on the samples. The layers that cost most accuracy stay in float32, until
   * every output of every sample has a cosine of at least 0.99 with this model's. If it is then not
   * quicker on the first sample, all layers stay in float32. Its {@link #summary} says which do.
   *
   * @param mx owns the new model, which has parameters of its own
   * @param precision what to compute in
   * @param samples typical requests. A few dozen will do, and they should span the values to come.
   * @return the new model
   * @throws IllegalArgumentException if there is no sample, if this model refuses one, or if it has
   *     no such layer in float32
   * @throws UnsupportedOperationException if the processor lacks the precision, or oneDNN is off
   */
  public Model withPrecision(MX mx, Precision precision, List<Map<String, NDArray>> samples) {
    checkOpen();
    DType dtype = DType.valueOf(precision.name());
    try {
      Network lowered = LowPrecision.of(mx, network, dtype, requireNonNull(samples, "samples"));
      return new Model(Scopes.owner(mx), lowered, lowered.arrays());
    } finally {
      Reference.reachabilityFence(this);
    }
  }

  /**
   * {@return the part of this model that ends at a layer} It shares this model's parameters, so
   * training it trains this one, and this one must stay open. It closes with the same scope.
   *
   * @param layer one of {@link #layerNames}, such as {@code flatten0_output}; or a layer's own
   *     name, such as {@code flatten0}, for all its outputs
   * @throws IllegalArgumentException unless exactly one layer has the name. The message suggests
   *     the nearest names.
   */
  public Model upTo(String layer) {
    checkOpen();
    return new Model(owner, network.upTo(requireNonNull(layer, "layer")), List.of());
  }

  /**
   * Writes the graph and the parameters' present values as Gluon's {@code export} does, for {@link
   * MX#loadModel(Path, Path)} or Python's {@code SymbolBlock.imports}. No file is replaced until
   * both are written in full. A loss head is written as the output that it computes.
   *
   * @param prefix such as {@code models/net}, for {@code models/net-symbol.json} and {@code
   *     models/net-0000.params}; its folder must exist
   * @param epoch the number in the second name
   * @throws IOException if a file cannot be written
   * @throws IllegalArgumentException if the epoch is negative
   */
  public void export(Path prefix, int epoch) throws IOException {
    checkOpen();
    Storage.export(network, prefix, epoch);
  }

  /**
   * Writes the model, as {@link #export(Path, int)} does.
   *
   * @param prefix such as {@code "models/net"}
   * @param epoch the number in the name of the parameters' file
   * @throws IOException if a file cannot be written
   * @throws IllegalArgumentException if the epoch is negative
   */
  public void export(String prefix, int epoch) throws IOException {
    export(Path.of(prefix), epoch);
  }

  /**
   * Frees the model before its scope would, with the parameters that it read from a file or a
   * stream. Arrays that a caller gave it stay open. This never throws, and does nothing the second
   * time.
   */
  @Override
  public void close() {
    predictor.handle().close();
    owned.forEach(NDArray::close);
  }

  /** {@return the names of the inputs and the outputs} */
  @Override
  public String toString() {
    return "Model" + inputNames() + " -> " + outputNames();
  }

  private void checkOpen() {
    if (predictor.handle().isClosed()) {
      throw new IllegalStateException("The model is closed, or the scope that made it is");
    }
  }

  /** {@return the serial form, which is written in place of the model} */
  private Object writeReplace() {
    checkOpen();
    return new Serial(this);
  }

  /**
   * Refuses a stream that holds a model in anything but its serial form.
   *
   * @param in the stream
   * @throws InvalidObjectException always
   */
  private void readObject(ObjectInputStream in) throws InvalidObjectException {
    throw new InvalidObjectException("A Model is read through its serial form");
  }

  private static final class Serial implements Serializable {
    private static final long serialVersionUID = 1;

    private transient @Nullable Model model;

    Serial(Model model) {
      this.model = model;
    }

    private void writeObject(ObjectOutputStream out) throws IOException {
      out.defaultWriteObject();
      Storage.write(requireNonNull(model).network, out);
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
      in.defaultReadObject();
      try (MX loading = MX.open()) {
        Network network = Storage.read(loading, in);
        model = new Model(Owner.COLLECTOR, network, network.arrays());
      }
    }

    private Object readResolve() {
      return requireNonNull(model);
    }
  }
}
