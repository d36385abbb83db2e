package dev.typedmx.internal.api.nn;

import static java.util.Objects.requireNonNull;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Scope;
import dev.typedmx.internal.api.layers.EmptyBatches;
import dev.typedmx.internal.api.steps.StepScope;
import java.util.function.BiFunction;

/** Runs a layer's operators on what their kernels lack: 16 bits, and a batch of no samples. */
public final class Kernels {
  private Kernels() {}

  /** The steps get the input {@link #widened}, and widen their parameters themselves. */
  public static NDArray run(Scope scope, NDArray x, BiFunction<StepScope, NDArray, NDArray> steps) {
    return run(scope, x, 1, steps);
  }

  /** For a layer that keeps some number of first axes as they are, any of which may be empty. */
  public static NDArray run(
      Scope scope, NDArray x, int batchAxes, BiFunction<StepScope, NDArray, NDArray> steps) {
    requireNonNull(x, "x");
    return StepScope.one(
        scope,
        s -> {
          NDArray data = widened(s, x);
          NDArray y =
              batchAxes > 0 && StepScope.isEmpty(x)
                  ? EmptyBatches.through(s, data, batchAxes, sample -> steps.apply(s, sample))
                  : steps.apply(s, data);
          return s.as(y, x.dtype());
        });
  }

  /** A float32 copy of an array of 16-bit reals, and any other array itself. */
  public static NDArray widened(StepScope s, NDArray a) {
    return a.dtype() == DType.FLOAT16 || a.dtype() == DType.BFLOAT16 ? s.as(a, DType.FLOAT32) : a;
  }
}
