package dev.typedmx.internal.api.optimizers;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Scope;
import dev.typedmx.Shape;
import dev.typedmx.StorageType;
import dev.typedmx.internal.api.steps.StepScope;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** An optimizer's state as named arrays, in the format that {@code Optimizer.state} describes. */
public final class OptimizerState {
  private static final long FORMAT = 2;
  private static final String RATE = "learning_rate";
  private static final String STEPS = "steps";

  /** Where an optimizer is: its rate before any schedule, and how many steps it has taken. */
  public record Position(double rate, long steps) {}

  private OptimizerState() {}

  public static Map<String, NDArray> of(
      StepScope s, UpdateRule rule, Position position, List<TrainedParameter> parameters) {
    Map<String, NDArray> state = new LinkedHashMap<>();
    state.put(formatKey(rule), s.array(new long[] {FORMAT}));
    state.put(RATE, s.array(new double[] {position.rate}));
    state.put(STEPS, s.array(new long[] {position.steps}));
    for (TrainedParameter parameter : parameters) {
      state.put(stepsKey(parameter), s.array(new long[] {parameter.steps}));
      List<String> keys = keys(rule, parameter);
      for (int i = 0; i < parameter.state.size(); i++) {
        state.put(keys.get(i), s.np.copy(parameter.state.get(i)));
      }
    }
    return state;
  }

  /** Changes the parameters' state only if all of it fits. */
  public static Position restore(
      Scope owner, UpdateRule rule, List<TrainedParameter> parameters, Map<String, NDArray> state) {
    Map<String, NDArray> left = new LinkedHashMap<>(state);
    if (!left.containsKey(formatKey(rule))) {
      throw new IllegalArgumentException("This is not the state of an Optimizer." + rule.name());
    }
    long format = count(left, formatKey(rule));
    if (format < 1 || format > FORMAT) {
      throw new IllegalArgumentException(
          "The state has format " + format + ", and this version reads 1 to " + FORMAT);
    }
    double rate =
        Range.NOT_NEGATIVE.check(RATE, take(left, RATE, Shape.of(1), DType.FLOAT64).item());
    long taken = format == 1 ? 0 : count(left, STEPS);
    try (StepScope s = StepScope.inside(owner, owner.device())) {
      List<Runnable> changes = new ArrayList<>();
      for (TrainedParameter parameter : parameters) {
        long steps = count(left, stepsKey(parameter));
        // Format 1 counts only each parameter's steps.
        taken = Math.max(taken, steps);
        List<NDArray> copies = new ArrayList<>();
        for (String key : steps == 0 ? List.<String>of() : keys(rule, parameter)) {
          NDArray saved = take(left, key, parameter.weight.shape(), parameter.stateType());
          NDArray copy =
              StepScope.inside(s, parameter.weight.device()).zeros(saved.shape(), saved.dtype());
          copies.add(s.bare.copyto(saved, copy));
        }
        changes.add(() -> parameter.restore(steps, copies.stream().map(owner::adopt).toList()));
      }
      if (!left.isEmpty()) {
        throw new IllegalArgumentException(
            "The state is of other parameters or options, since it also has " + left.keySet());
      }
      changes.forEach(Runnable::run);
    }
    return new Position(rate, taken);
  }

  private static long count(Map<String, NDArray> left, String key) {
    long count = take(left, key, Shape.of(1), DType.INT64).toLongArray()[0];
    if (count < 0) {
      throw new IllegalArgumentException("The state's " + key + " is negative: " + count);
    }
    return count;
  }

  private static NDArray take(Map<String, NDArray> left, String key, Shape shape, DType dtype) {
    NDArray array = left.remove(key);
    if (array == null) {
      throw new IllegalArgumentException(
          "The state is of other parameters or options, since it lacks " + key);
    }
    if (!array.shape().equals(shape)
        || array.dtype() != dtype
        || array.storageType() != StorageType.DENSE) {
      throw new IllegalArgumentException(
          "The state's %s must be dense %s of shape %s, but is %s of shape %s"
              .formatted(key, dtype, shape, array.dtype(), array.shape()));
    }
    return array;
  }

  private static List<String> keys(UpdateRule rule, TrainedParameter parameter) {
    List<String> kinds = new ArrayList<>(rule.stateNames());
    if (parameter.isNarrow()) {
      kinds.add("float32");
    }
    return kinds.stream().map(kind -> kind + ":" + parameter.name).toList();
  }

  private static String formatKey(UpdateRule rule) {
    return "typedmx_" + rule.name() + "_format";
  }

  private static String stepsKey(TrainedParameter parameter) {
    return "steps:" + parameter.name;
  }
}
