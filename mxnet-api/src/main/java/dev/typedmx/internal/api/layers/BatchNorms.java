package dev.typedmx.internal.api.layers;

import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.internal.api.steps.Parameters;
import dev.typedmx.internal.api.steps.StepScope;
import dev.typedmx.internal.edge.Scopes;
import dev.typedmx.spi.Call;
import dev.typedmx.spi.Request;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;

/**
 * Batch normalization that leaves gamma alone, and moves its statistics once for each forward pass
 * in training. The library overwrites a fixed gamma, and moves them in each backward pass.
 */
public final class BatchNorms {
  private static final int DATA = 0;
  private static final int GAMMA = 1;
  private static final int BETA = 2;
  private static final int MEAN = 3;
  private static final int VARIANCE = 4;

  private BatchNorms() {}

  /**
   * {@return the normalized data}
   *
   * @param request the call of an operator whose further outputs are a mean and an inverse std
   */
  public static NDArray normalize(Request request) {
    return withInverseStd(request).get(0);
  }

  /**
   * {@return the normalized data, and the mean and the inverse std if the call asks for them}
   *
   * @param request the call
   */
  public static List<NDArray> withInverseStd(Request request) {
    return StepScope.all(request, s -> run(s, request, true));
  }

  /**
   * {@return the normalized data}
   *
   * @param request the call of an operator whose further outputs are a mean and a variance
   */
  public static NDArray normalizeByVariance(Request request) {
    return withVariance(request).get(0);
  }

  /**
   * {@return the normalized data, and the mean and the variance if the call asks for them}
   *
   * @param request the call
   */
  public static List<NDArray> withVariance(Request request) {
    return StepScope.all(request, s -> run(s, request, false));
  }

  /**
   * {@return the results of a call that uses its moving statistics} They come from arithmetic,
   * since the operator passes no gradient to those.
   *
   * @param request the call
   */
  public static List<NDArray> withLearnedStatistics(Request request) {
    Parameters p = new Parameters(request);
    List<NDArray> given = request.inputs();
    return StepScope.all(
        request,
        s -> {
          List<NDArray> values = request.call(s.paused(), withSpareGamma(s, request)).all();
          NDArray data = given.get(DATA);
          long[] extents = new long[data.shape().ndim()];
          Arrays.setAll(extents, axis -> axis == channelAxis(p, data) ? -1 : 1);
          Shape channels = Shape.of(extents);
          NDArray mean = given.get(MEAN);
          NDArray inverse = s.nd.rsqrt(s.np.add(given.get(VARIANCE), eps(p)));
          NDArray scale = isFixed(p) ? inverse : s.np.multiply(inverse, given.get(GAMMA));
          NDArray centred = s.np.subtract(data, s.np.reshape(mean, channels));
          NDArray scaled = s.np.multiply(centred, s.np.reshape(scale, channels));
          NDArray result = s.np.add(scaled, s.np.reshape(given.get(BETA), channels));
          return List.of(s.as(result, data.dtype()), mean, inverse).subList(0, values.size());
        });
  }

  private static List<NDArray> run(StepScope s, Request request, boolean inverseStd) {
    // A model does all this for its nodes.
    if (Scopes.isTracing(s)) {
      return request.call(s, request.inputs()).all();
    }
    List<NDArray> inputs = withSpareGamma(s, request);
    if (!usesBatch(request)) {
      return request.call(s, inputs).all();
    }
    NDArray mean = inputs.get(MEAN);
    NDArray variance = inputs.get(VARIANCE);
    if (mean.isReadOnly() || variance.isReadOnly()) {
      throw new IllegalArgumentException(
          request.operator() + " writes into its moving statistics, which are read-only");
    }
    Parameters p = new Parameters(request);
    double momentum = p.real("momentum", 0.9);
    // The operator reads neither in training, and its backward pass may do as it likes with these.
    StepScope paused = s.paused();
    inputs.set(MEAN, paused.np.multiply(mean, momentum));
    inputs.set(VARIANCE, paused.np.multiply(variance, momentum));
    Call call = request.call(s, inputs);
    call.putBoolean("output_mean_var", true);
    List<NDArray> results = call.all();
    NDArray spread =
        inverseStd
            ? paused.nd.relu(paused.np.subtract(paused.np.power(results.get(2), -2.0), eps(p)))
            : results.get(2);
    move(paused, mean, inputs.get(MEAN), results.get(1), momentum);
    move(paused, variance, inputs.get(VARIANCE), spread, momentum);
    if (!p.flag("output_mean_var", false)) {
      return results.subList(0, 1);
    }
    return s.isRecording() ? withSlopes(s, p, inputs.get(DATA), results, inverseStd) : results;
  }

  /** The operator passes no gradient from its statistics to the data. */
  private static List<NDArray> withSlopes(
      StepScope s, Parameters p, NDArray data, List<NDArray> results, boolean inverseStd) {
    NDArray wide = s.as(data, results.get(1).dtype());
    long[] others =
        LongStream.range(0, data.shape().ndim()).filter(i -> i != channelAxis(p, data)).toArray();
    NDArray mean = s.np.mean(wide, o -> o.axis(others).keepdims(true));
    NDArray variance = s.np.mean(s.np.square(s.np.subtract(wide, mean)), o -> o.axis(others));
    return List.of(
        results.get(0),
        s.restated(results.get(1), s.np.ravel(mean)),
        s.restated(results.get(2), inverseStd ? s.nd.rsqrt(s.np.add(variance, eps(p))) : variance));
  }

  private static int channelAxis(Parameters p, NDArray data) {
    return Math.floorMod(p.integer("axis", 1), data.shape().ndim());
  }

  private static void move(
      StepScope s, NDArray moving, NDArray kept, NDArray batch, double momentum) {
    s.np.add(kept, s.np.multiply(batch, 1 - momentum), o -> o.out(moving));
  }

  private static List<NDArray> withSpareGamma(StepScope s, Request request) {
    List<NDArray> inputs = new ArrayList<>(request.inputs());
    if (isFixed(new Parameters(request)) || inputs.get(GAMMA).isReadOnly()) {
      inputs.set(GAMMA, s.np.copy(inputs.get(GAMMA)));
    }
    return inputs;
  }

  private static boolean usesBatch(Request request) {
    return request.scope().isTraining() && !new Parameters(request).flag("use_global_stats", false);
  }

  private static boolean isFixed(Parameters p) {
    return p.flag("fix_gamma", true);
  }

  private static double eps(Parameters p) {
    return p.real("eps", 0.001);
  }
}
