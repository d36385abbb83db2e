package dev.typedmx.internal.api.optimizers;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Scope;
import dev.typedmx.api.ops.Np;
import dev.typedmx.internal.api.steps.StepScope;
import dev.typedmx.internal.edge.NDArrays;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A parameter, and what an optimizer remembers of it. */
public final class TrainedParameter {
  final String name;
  final NDArray weight;
  long steps;

  /** The rule's arrays, then for a 16-bit weight its float32 copy. Empty before the first step. */
  List<NDArray> state = List.of();

  private @Nullable Version usedGradient;
  private @Nullable Version copiedWeight;

  /** A gradient, and how often it or its weight had been written. */
  private record Version(NDArray gradient, int writes) {}

  /**
   * What all parameters share in one step.
   *
   * @param scale multiplies the gradient first
   * @param clip then limits each of its elements; infinite for no limit
   */
  public record Stride(double rate, double scale, double clip, double decay) {
    /** Whether a kernel, whose settings are floats, can take the gradient as it is. */
    boolean isPlain() {
      return Double.isInfinite(clip) && scale >= Float.MIN_NORMAL;
    }
  }

  public TrainedParameter(String name, NDArray weight) {
    this.name = name;
    this.weight = weight;
  }

  /** In 16 bits small steps round to nothing, and Adam divides by zero. */
  boolean isNarrow() {
    return weight.dtype() == DType.FLOAT16 || weight.dtype() == DType.BFLOAT16;
  }

  DType stateType() {
    return isNarrow() ? DType.FLOAT32 : weight.dtype();
  }

  public boolean hasNewGradient() {
    if (!weight.hasGrad()) {
      return false;
    }
    Version now = version(weight.grad());
    return now.writes != 0 && !now.equals(usedGradient);
  }

  public void update(Scope owner, UpdateRule rule, Stride stride) {
    if (state.isEmpty()) {
      start(owner, rule);
    }
    if (isNarrow() || !stride.isPlain()) {
      StepScope.perform(owner, s -> updateInSteps(s, rule, stride));
    } else {
      apply(owner, rule, weight, weight.grad(), stride.scale, stride);
    }
    steps++;
    usedGradient = version(weight.grad());
  }

  private void updateInSteps(StepScope s, UpdateRule rule, Stride stride) {
    NDArray gradient = s.as(weight.grad(), stateType());
    double scale = stride.scale;
    if (!stride.isPlain()) {
      DType exact = scale < Float.MIN_NORMAL ? DType.FLOAT64 : stateType();
      gradient = s.as(s.np.multiply(s.as(gradient, exact), scale), stateType());
      scale = 1;
    }
    if (Double.isFinite(stride.clip)) {
      // Some of 1.9's kernels would clip the weight decay too.
      gradient = s.np.clip(gradient, -stride.clip, stride.clip);
    }
    if (!isNarrow()) {
      apply(s, rule, weight, gradient, scale, stride);
      return;
    }
    NDArray wide = state.get(state.size() - 1);
    if (copiedWeight != null && !copiedWeight.equals(version(weight))) {
      s.np.cast(weight, DType.FLOAT32, o -> o.out(wide));
    }
    apply(s, rule, wide, gradient, scale, stride);
    s.np.cast(wide, weight.dtype(), o -> o.out(weight));
    copiedWeight = version(weight);
  }

  private void apply(
      Scope scope, UpdateRule rule, NDArray target, NDArray gradient, double scale, Stride stride) {
    rule.apply(
        scope,
        new UpdateRule.Update(
            target, gradient, state, stride.rate, scale, stride.decay, steps + 1));
  }

  public void zeroGradient(Scope scope) {
    if (weight.hasGrad()) {
      Np.on(scope).zerosLike(weight.grad(), o -> o.out(weight.grad()));
      usedGradient = version(weight.grad());
    }
  }

  void restore(long steps, List<NDArray> state) {
    this.state.forEach(NDArray::close);
    this.state = state;
    this.steps = steps;
    copiedWeight = null;
  }

  private void start(Scope owner, UpdateRule rule) {
    List<NDArray> arrays = new ArrayList<>();
    try (StepScope s = StepScope.inside(owner, weight.device())) {
      for (int i = 0; i < rule.stateNames().size(); i++) {
        arrays.add(s.zeros(weight.shape(), stateType()));
      }
      if (isNarrow()) {
        arrays.add(s.np.cast(weight, DType.FLOAT32));
      }
      arrays.forEach(owner::adopt);
    }
    state = arrays;
  }

  private Version version(NDArray array) {
    return new Version(weight.grad(), NDArrays.revision(array).writes());
  }
}
