package dev.typedmx.internal.api.classic;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.internal.api.steps.ExactNumbers;
import dev.typedmx.internal.api.steps.Parameters;
import dev.typedmx.internal.api.steps.StepScope;
import dev.typedmx.internal.api.steps.ValueChecks;
import dev.typedmx.internal.edge.NDArrays;
import dev.typedmx.internal.edge.Scopes;
import dev.typedmx.spi.Call;
import dev.typedmx.spi.Request;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.DoublePredicate;

/**
 * Refuses the indices that an operator would clip or pass over, unless the caller asks for that.
 */
public final class Lookups {
  private Lookups() {}

  /**
   * {@return the result of {@code take}}
   *
   * @param request the call
   */
  public static NDArray take(Request request) {
    return along(request, new Parameters(request).integer("axis", 0));
  }

  /**
   * {@return the result of {@code pick}}
   *
   * @param request the call
   */
  public static NDArray pick(Request request) {
    return along(request, new Parameters(request).integer("axis", -1));
  }

  /**
   * {@return the result of {@code oneHot}}
   *
   * @param request the call
   */
  public static NDArray oneHot(Request request) {
    ExactNumbers.check(request, Requests.dtype(request));
    long depth = new Parameters(request).integer("depth");
    NDArray indices = request.inputs().get(0);
    String rule = request.operator() + " needs indices below its depth of " + depth;
    check(
        request, indices, index -> index < depth, rule, "A negative one gives a row of off values");
    if (!checksLater(request)) {
      return request.one();
    }
    return StepScope.one(
        request,
        s -> {
          NDArray fit = s.np.less(s.as(indices, DType.FLOAT64), depth);
          return s.run(request, ValueChecks.provided(s, indices, fit, rule));
        });
  }

  /**
   * {@return the result of {@code embedding}} Its guard refuses a bad id, and the library does not
   * know its {@code mode}.
   *
   * @param request the call
   */
  public static NDArray embedding(Request request) {
    Parameters p = new Parameters(request);
    if (!p.has("mode")) {
      return request.one();
    }
    int rows = Math.toIntExact(p.integer("input_dim"));
    int width = Math.toIntExact(p.integer("output_dim"));
    NDArray ids = request.inputs().get(0);
    return StepScope.one(
        request,
        s ->
            s.npx.embedding(
                p.text("mode", "").equals("clip")
                    ? s.nd.clip(s.as(ids, DType.FLOAT64), 0, rows - 1L)
                    : ids,
                request.inputs().get(1),
                rows,
                width,
                o -> o.sparseGrad(p.flag("sparse_grad", false))));
  }

  private static NDArray along(Request request, long axis) {
    if (!"raise".equals(request.parameter("mode"))) {
      return request.one();
    }
    NDArray data = request.inputs().get(0);
    NDArray indices = request.inputs().get(1);
    Shape shape = StepScope.unnotedShape(data);
    if (axis < -shape.ndim() || axis >= shape.ndim()) {
      // The library words that mistake.
      return clipping(Requests.resume(request));
    }
    int own = Math.floorMod(axis, shape.ndim());
    long extent = shape.get(own);
    String rule = request.operator() + " needs indices within axis " + own;
    check(
        request,
        indices,
        index -> index >= 0 && index < extent,
        rule + ", from 0 to " + (extent - 1),
        "Set the option mode to clip or wrap them");
    if (!checksLater(request)) {
      return clipping(Requests.resume(request));
    }
    return StepScope.one(
        request,
        s -> {
          NDArray end = s.extent(data, own);
          NDArray real = s.as(indices, DType.FLOAT64);
          NDArray fit =
              s.np.bitwiseAnd(
                  s.np.greaterEqual(real, 0), s.np.less(real, s.as(end, DType.FLOAT64)));
          return clipping(
              request.call(s, List.of(data, ValueChecks.provided(s, indices, fit, rule))));
        });
  }

  private static NDArray clipping(Call call) {
    call.putText("mode", "clip");
    return call.one();
  }

  private static boolean checksLater(Request request) {
    return Scopes.isTracing(request.scope()) && !ValueChecks.areSkippedIn(request.scope());
  }

  private static void check(
      Request request, NDArray indices, DoublePredicate fits, String rule, String advice) {

    if (ValueChecks.areSkippedIn(request.scope()) || !NDArrays.hasValues(indices)) {
      return;
    }
    for (double index : NDArrays.range(indices)) {
      if (!fits.test(index)) {
        String shown =
            Double.isFinite(index)
                ? BigDecimal.valueOf(index).stripTrailingZeros().toPlainString()
                : Double.toString(index);
        throw new IllegalArgumentException(rule + ", but got " + shown + ". " + advice + ".");
      }
    }
  }
}
