package dev.typedmx.internal.api.classic;

import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.internal.api.steps.Parameters;
import dev.typedmx.internal.api.steps.StepScope;
import dev.typedmx.spi.Call;
import dev.typedmx.spi.Request;
import java.util.List;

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
        || inputs.stream().anyMatch(a -> a.shape().ndim() != 4 || StepScope.isEmpty(a))) {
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
    Parameters p = new Parameters(request);
    double low = p.real("lower_bound", 0.125);
    double high = p.real("upper_bound", 0.334);
    return StepScope.all(
        request,
        s -> {
          NDArray zeros = s.nd.stopGradient(s.nd.zerosLike(data));
          NDArray slopes =
              s.isTraining()
                  ? s.nd.random().uniformLike(zeros, o -> o.low(low).high(high))
                  : s.np.add(zeros, s.number((low + high) / 2, data.dtype()));
          NDArray leak = s.np.multiply(s.npx.relu(s.np.negative(data)), slopes);
          return List.of(s.np.subtract(s.npx.relu(data), leak), slopes);
        });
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
    return StepScope.one(request, s -> s.zeros(boxes.shape(), boxes.dtype()));
  }

  private static Call withWindow(Request request) {
    if (Requests.items(request, "kernel").isEmpty() && !Requests.flag(request, "global_pool")) {
      throw new IllegalArgumentException(
          "Pooling needs a window: set o.kernel(...), or o.globalPool(true)");
    }
    return Requests.resume(request);
  }
}
