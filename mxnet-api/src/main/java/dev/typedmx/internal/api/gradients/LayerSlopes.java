package dev.typedmx.internal.api.gradients;

import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.ops.PoolingOptions;
import dev.typedmx.internal.api.steps.Parameters;
import dev.typedmx.internal.api.steps.StepScope;
import dev.typedmx.spi.Call;
import dev.typedmx.spi.Request;
import java.util.List;

/** Layers whose own backward kernels fail. */
public final class LayerSlopes {
  private static final double SELU_ALPHA = 1.6732632423543772;
  private static final double SELU_SCALE = 1.0507009873554805;

  private LayerSlopes() {}

  /**
   * {@return embeddings with a dense gradient, as every variable has}
   *
   * @param request the call
   */
  public static List<NDArray> denseEmbedding(Request request) {
    Call call = request.call(request.scope(), request.inputs());
    call.putBoolean("sparse_grad", false);
    return call.all();
  }

  /**
   * {@return a softmax over the last axis}
   *
   * @param request the call
   */
  public static List<NDArray> softmaxByInstance(Request request) {
    return Surrogates.one(request, (s, result) -> s.nd.softmax(request.inputs().get(0)));
  }

  /**
   * {@return images under affine transformations}
   *
   * @param request the call
   */
  public static List<NDArray> sampledOnGrid(Request request) {
    List<NDArray> inputs = request.inputs();
    return Surrogates.one(
        request,
        (s, result) -> {
          long height = result.shape().get(2);
          long width = result.shape().get(3);
          // The library's own generator of grids lacks float64.
          NDArray rows = s.np.reshape(inputs.get(1), Shape.of(-1, 3));
          NDArray grid = s.np.dot(rows, s.as(places(s, (int) height, (int) width), rows.dtype()));
          return s.nd.bilinearSampler(
              inputs.get(0), s.np.reshape(grid, Shape.of(-1, 2, height, width)));
        });
  }

  /** A column of x, y and 1 for each pixel, where x and y run from -1 to 1. */
  private static NDArray places(StepScope s, int height, int width) {
    int count = height * width;
    double[] places = new double[3 * count];
    for (int i = 0; i < count; i++) {
      places[i] = 2.0 * (i % width) / (width - 1) - 1;
      places[count + i] = 2.0 * Math.floorDiv(i, width) / (height - 1) - 1;
      places[2 * count + i] = 1;
    }
    return s.array(places, Shape.of(3, count));
  }

  /**
   * {@return the data times a mask that is drawn apart from the recording}
   *
   * @param request the call
   */
  public static List<NDArray> dropout(Request request) {
    return StepScope.all(
        request,
        s -> {
          NDArray data = s.dense(request.inputs().get(0));
          StepScope paused = s.paused();
          NDArray kept = s.np.multiply(data, paused.run(request, paused.nd.onesLike(data)));
          // A product has no second derivative, which this refuses before the library fails on it.
          return List.of(s.restated(kept, kept));
        });
  }

  /**
   * {@return averages over windows that cover each image}
   *
   * @param request the call
   */
  public static List<NDArray> adaptiveAverage(Request request) {
    return Surrogates.one(
        request,
        (s, result) -> {
          NDArray a = request.inputs().get(0);
          for (int axis = 2; axis < 4; axis++) {
            NDArray weights = windows(s, (int) a.shape().get(axis), (int) result.shape().get(axis));
            a = Resampling.along(s, a, axis, weights);
          }
          return a;
        });
  }

  /**
   * {@return a scaled exponential linear unit}
   *
   * @param request the call
   */
  public static List<NDArray> selu(Request request) {
    return Surrogates.one(
        request,
        (s, result) -> {
          Call unscaled = request.call(s, request.inputs());
          unscaled.putText("act_type", "elu");
          unscaled.putFloat("slope", SELU_ALPHA);
          return s.np.multiply(unscaled.one(), SELU_SCALE);
        });
  }

  /**
   * {@return a local response normalization}
   *
   * @param request the call
   */
  public static List<NDArray> localResponse(Request request) {
    Parameters p = new Parameters(request);
    NDArray a = request.inputs().get(0);
    long window = p.integer("nsize");
    return Surrogates.one(
        request,
        (s, result) -> {
          Shape shape = a.shape();
          Shape columns = Shape.of(shape.get(0), 1, shape.get(1), shape.get(2) * shape.get(3));
          NDArray sums =
              s.nd.pooling(
                  s.np.reshape(s.np.square(a), columns),
                  o ->
                      o.poolType(PoolingOptions.PoolType.SUM).kernel(window, 1).pad(window / 2, 0));
          NDArray scaled =
              s.np.multiply(s.np.reshape(sums, shape), p.real("alpha", 1e-4) / (double) window);
          return s.np.multiply(
              a, s.np.power(s.np.add(scaled, p.real("knorm", 2)), -p.real("beta", 0.75)));
        });
  }

  private static NDArray windows(StepScope s, int from, int to) {
    double[] weights = new double[Math.multiplyExact(from, to)];
    for (int window = 0; window < to; window++) {
      int start = window * from / to;
      int end = -Math.floorDiv(-(window + 1) * from, to);
      for (int i = start; i < end; i++) {
        weights[i * to + window] = 1.0 / (end - start);
      }
    }
    return s.array(weights, Shape.of(from, to));
  }
}
