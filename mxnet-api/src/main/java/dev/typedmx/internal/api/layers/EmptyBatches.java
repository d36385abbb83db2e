package dev.typedmx.internal.api.layers;

import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.internal.api.steps.Parameters;
import dev.typedmx.internal.api.steps.StepScope;
import dev.typedmx.spi.Request;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** Answers for no samples, on which the kernels of layers fail. */
public final class EmptyBatches {
  private EmptyBatches() {}

  public static List<NDArray> dense(Request request) {
    boolean flattens = new Parameters(request).flag("flatten", true);
    return answer(request, flattens ? 1 : request.inputs().get(0).shape().ndim() - 1);
  }

  public static List<NDArray> pooling(Request request) {
    return answer(request, 1);
  }

  public static List<NDArray> elementwise(Request request) {
    return StepScope.all(request, s -> List.of(s.np.copy(request.inputs().get(0))));
  }

  private static List<NDArray> answer(Request request, int batchAxes) {
    List<NDArray> inputs = new ArrayList<>(request.inputs());
    return StepScope.all(
        request,
        s ->
            List.of(
                through(
                    s,
                    inputs.get(0),
                    batchAxes,
                    sample -> {
                      inputs.set(0, sample);
                      return request.call(s, inputs).one();
                    })));
  }

  /**
   * Runs a layer on one sample of zeros, and keeps none of its result. So the layer checks its
   * arguments, and tells the shape.
   *
   * @param batchAxes how many of the first axes the layer keeps as they are
   */
  public static NDArray through(
      StepScope s, NDArray empty, int batchAxes, UnaryOperator<NDArray> layer) {
    long[] extents = empty.shape().toArray();
    List<Integer> filled = new ArrayList<>();
    for (int axis = 0; axis < batchAxes; axis++) {
      if (extents[axis] == 0) {
        extents[axis] = 1;
        filled.add(axis);
      }
    }
    NDArray result = layer.apply(s.zeros(Shape.of(extents), empty.dtype()));
    for (int axis : filled) {
      result = s.take(result, new long[0], axis);
    }
    return result;
  }
}
