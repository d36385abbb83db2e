package dev.typedmx.internal.api.optimizers;

import dev.typedmx.NDArray;
import dev.typedmx.Scope;
import dev.typedmx.internal.api.steps.StepScope;
import java.util.Arrays;
import java.util.List;

/** The Euclidean norm of some parameters' gradients, taken as one vector. */
public final class GradientNorm {
  /** Below this, squares may have been lost to underflow in float32. */
  private static final double LEAST_SUM = 1e-30;

  private GradientNorm() {}

  /** Waits for the gradients, and refuses those that have no norm. */
  public static double of(Scope scope, List<TrainedParameter> parameters) {
    double sum =
        StepScope.compute(
            scope,
            s -> {
              List<NDArray> sums =
                  parameters.stream()
                      .map(p -> s.np.sum(s.np.square(s.as(p.weight.grad(), p.stateType()))))
                      .toList();
              return sums.stream().mapToDouble(NDArray::item).sum();
            });
    return Double.isFinite(sum) && sum > LEAST_SUM
        ? Math.sqrt(sum)
        : parameters.stream().mapToDouble(GradientNorm::scaled).reduce(0, Math::hypot);
  }

  /** Slower, but no square overflows. */
  private static double scaled(TrainedParameter parameter) {
    double[] values = parameter.weight.grad().toDoubleArray();
    double largest = Arrays.stream(values).map(Math::abs).max().orElse(0);
    if (!Double.isFinite(largest)) {
      throw new IllegalStateException(
          "clipNorm needs finite gradients, but that of the parameter %s has %s. No parameter was changed."
              .formatted(parameter.name, largest));
    }
    return largest == 0
        ? 0
        : largest * Math.sqrt(Arrays.stream(values).map(v -> Math.pow(v / largest, 2)).sum());
  }
}
