package dev.typedmx.internal.api.classic;

import static java.util.Objects.requireNonNullElse;

import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.internal.api.OperatorChain;
import dev.typedmx.internal.api.steps.StepScope;
import dev.typedmx.spi.Call;
import dev.typedmx.spi.Request;
import java.util.List;
import java.util.Map;

/** Layers whose arguments depend on one another in ways that a signature cannot say. */
public final class Layers {
  private Layers() {}

  /**
   * {@return the result of {@code upSampling}}
   *
   * @param request the call
   */
  public static NDArray upSampling(Request request) {
    List<NDArray> inputs = request.inputs();
    if (Long.parseLong(Requests.text(request, "scale")) < 1) {
      throw new IllegalArgumentException(
          "upSampling needs a scale of at least 1, but got " + request.parameter("scale"));
    }
    if (inputs.isEmpty()
        || inputs.stream().anyMatch(a -> a.shape().ndim() != 4 || a.shape().size() == 0)) {
      throw new IllegalArgumentException("upSampling needs arrays with four axes, none empty");
    }
    Call call = Requests.resume(request);
    if (Requests.text(request, "sample_type").equals("bilinear")) {
      if (inputs.size() != 2) {
        throw new IllegalArgumentException(
            "Bilinear upSampling needs two arrays, the data and a weight, not " + inputs.size());
      }
      call.putLong("num_filter", inputs.get(0).shape().get(1));
    }
    return call.one();
  }

  /**
   * {@return the result of {@code rnn}}
   *
   * @param request the call
   */
  public static NDArray rnn(Request request) {
    boolean lstm = Requests.text(request, "mode").equals("lstm");
    int withoutCell = Requests.flag(request, "use_sequence_length") ? 4 : 3;
    if (lstm != (request.inputs().size() > withoutCell)) {
      throw new IllegalArgumentException(
          lstm
              ? "An LSTM needs a cell state: set o.stateCell(...), or call rnnLstm"
              : "Only an LSTM has a cell state: leave out o.stateCell(...)");
    }
    return Requests.resume(request).one();
  }

  /**
   * {@return the results of {@code leakyReluRandomized}}
   *
   * @param request the call
   */
  public static List<NDArray> randomizedRelu(Request request) {
    NDArray data = request.inputs().get(0);
    List<NDArray> out = request.out();
    if (!data.dtype().isFloatingPoint() || !(out.isEmpty() || out.size() == 2)) {
      throw new IllegalArgumentException(
          "leakyReluRandomized needs floating-point data, and two arrays if out is given");
    }
    String low = requireNonNullElse(request.parameter("lower_bound"), "0.125");
    String high = requireNonNullElse(request.parameter("upper_bound"), "0.334");
    try (OperatorChain chain = new OperatorChain(request.scope())) {
      NDArray zeros = chain.run("BlockGrad", chain.run("zeros_like", data));
      double mean = (Double.parseDouble(low) + Double.parseDouble(high)) / 2;
      NDArray slopes =
          request.scope().isTraining()
              ? chain.run("_random_uniform_like", Map.of("low", low, "high", high), zeros)
              : chain.run("_npi_add", zeros, chain.number(mean, data.dtype()));
      NDArray below = chain.run("_npx_relu", chain.run("_npi_negative", data));
      NDArray leak = chain.run("_npi_multiply", below, slopes);
      NDArray result = chain.run("_npi_subtract", chain.run("_npx_relu", data), leak);
      return out.isEmpty()
          ? List.of(chain.keep(result), chain.keep(slopes))
          : List.of(chain.keep(result, out.get(0)), chain.keep(slopes, out.get(1)));
    }
  }

  /**
   * {@return the result of {@code pooling}}
   *
   * @param request the call
   */
  public static NDArray pooling(Request request) {
    return withWindow(request).one();
  }

  /**
   * {@return the results of {@code quantizedPooling}}
   *
   * @param request the call
   */
  public static List<NDArray> quantizedPooling(Request request) {
    return withWindow(request).all();
  }

  /**
   * {@return the result of {@code intgemmPrepareWeight}}
   *
   * @param request the call
   */
  public static NDArray prepareWeight(Request request) {
    NDArray weight = request.inputs().get(0);
    if (request.inputs().size() > 1 || !weight.dtype().isFloatingPoint()) {
      return Requests.resume(request).one();
    }
    try (OperatorChain chain = new OperatorChain(request.scope())) {
      NDArray largest = chain.run("_contrib_intgemm_maxabsolute", weight);
      // The library divides by it, so a weight of zeros needs a floor.
      Map<String, String> floor = Map.of("scalar", "1e-36", "is_int", "false");
      NDArray maxabs = chain.run("_maximum_scalar", floor, largest);
      Call call = Requests.resume(request, List.of(weight, maxabs));
      call.putBoolean("already_quantized", false);
      return call.one();
    }
  }

  /**
   * {@return the result of {@code boxNms}}
   *
   * @param request the call
   */
  public static NDArray boxNms(Request request) {
    NDArray boxes = request.inputs().get(0);
    Shape shape = StepScope.unnotedShape(boxes);
    if (shape.size() > 0 || shape.ndim() < 2 || shape.get(-1) == 0) {
      return Requests.resume(request).one();
    }
    try (OperatorChain chain = new OperatorChain(request.scope())) {
      return chain.keep(chain.zeros(boxes.shape(), boxes.dtype()), Requests.out(request));
    }
  }

  private static Call withWindow(Request request) {
    if (Requests.items(request, "kernel").isEmpty() && !Requests.flag(request, "global_pool")) {
      throw new IllegalArgumentException(
          "Pooling needs a window: set o.kernel(...), or o.globalPool(true)");
    }
    return Requests.resume(request);
  }
}
