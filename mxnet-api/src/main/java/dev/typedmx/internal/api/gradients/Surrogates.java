package dev.typedmx.internal.api.gradients;

import dev.typedmx.NDArray;
import dev.typedmx.internal.api.steps.StepScope;
import dev.typedmx.internal.edge.NDArrays;
import dev.typedmx.spi.Request;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/** Joins the library's results to the gradients of other steps, which need only the right slope. */
final class Surrogates {
  private Surrogates() {}

  /** Answers a call with one result. The function is given that result, as a constant. */
  static List<NDArray> one(Request request, BiFunction<StepScope, NDArray, NDArray> surrogate) {
    return all(request, (s, results) -> List.of(surrogate.apply(s, results.get(0))));
  }

  /** Each surrogate has as many elements as its result, in any shape and dtype. */
  static List<NDArray> all(
      Request request, BiFunction<StepScope, List<NDArray>, List<NDArray>> surrogates) {
    return StepScope.all(
        request,
        s -> {
          List<NDArray> results = request.call(s.paused(), request.inputs()).all();
          if (results.stream().allMatch(result -> result.shape().size() == 0)) {
            return results;
          }
          List<NDArray> sloped = surrogates.apply(s, results);
          return IntStream.range(0, results.size())
              .mapToObj(i -> joined(s, results.get(i), sloped.get(i)))
              .toList();
        });
  }

  /** Leaves a call to the library. */
  static List<NDArray> none(Request request) {
    return request.call(request.scope(), request.inputs()).all();
  }

  /** An array's values, through which no gradient passes where the mask holds, not even a NaN. */
  static NDArray held(StepScope s, NDArray mask, NDArray a) {
    return s.np.where(mask, s.nd.stopGradient(a), a);
  }

  /** A copy that a backward pass refuses. */
  static NDArray refused(StepScope s, NDArray a, String reason) {
    NDArray copy = s.np.copy(a);
    NDArrays.refuseGradient(copy, reason);
    return copy;
  }

  static boolean needsGradient(NDArray a) {
    return NDArrays.needsGradient(a);
  }

  private static NDArray joined(StepScope s, NDArray result, NDArray sloped) {
    if (!result.dtype().isFloatingPoint() || result.shape().size() == 0) {
      return result;
    }
    NDArray shaped =
        sloped.shape().equals(result.shape()) ? sloped : s.np.reshape(sloped, result.shape());
    return s.restated(result, s.as(shaped, result.dtype()));
  }
}
