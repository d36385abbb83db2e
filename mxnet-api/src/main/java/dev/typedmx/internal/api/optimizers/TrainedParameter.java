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

  public void update(Scope owner, UpdateRule rule, double rate, double scale) {
    if (state.isEmpty()) {
      start(owner, rule);
    }
    if (isNarrow()) {
      StepScope.perform(owner, s -> updateThroughCopy(s, rule, rate, scale));
      copiedWeight = version(weight);
    } else {
      rule.apply(owner, weight, weight.grad(), state, rate, scale, steps + 1);
    }
    steps++;
    usedGradient = version(weight.grad());
  }

  private void updateThroughCopy(StepScope s, UpdateRule rule, double rate, double scale) {
    NDArray wide = state.get(state.size() - 1);
    if (copiedWeight != null && !copiedWeight.equals(version(weight))) {
      s.np.cast(weight, DType.FLOAT32, o -> o.out(wide));
    }
    rule.apply(s, wide, s.np.cast(weight.grad(), DType.FLOAT32), state, rate, scale, steps + 1);
    s.np.cast(wide, weight.dtype(), o -> o.out(weight));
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
