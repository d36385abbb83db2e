package dev.typedmx.api.programs.catalogue;

import dev.typedmx.DType;
import dev.typedmx.api.programs.form.Fill;
import dev.typedmx.api.programs.form.Input;
import dev.typedmx.api.programs.form.Program;
import dev.typedmx.api.programs.form.Step;
import dev.typedmx.api.programs.form.Tensor;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** A program as it is being written, with the values of its arrays. */
class Sheet extends Dice {
  static final int MOST_STEPS = 12;
  private static final int MOST_ELEMENTS = 8000;
  private static final double LARGEST = 3000;

  final Flavour flavour;
  final DType dtype;

  /** The arrays that later recipes may take, oldest first. */
  final List<Value> pool = new ArrayList<>();

  private final Bench bench;
  private final int seed = between(0, 9999);
  private final double learning = coin() ? 1 : 0.5;
  private final List<Input> inputs = new ArrayList<>();
  private final List<Step> steps = new ArrayList<>();
  private final Map<Integer, Tensor> values = new HashMap<>();
  private final Set<Integer> hidden = new HashSet<>();

  Sheet(SplittableRandom random, Flavour flavour, Bench bench) {
    super(random);
    this.flavour = flavour;
    this.bench = bench;
    dtype =
        flavour == Flavour.WHOLE
            ? oneOf(List.of(DType.INT32, DType.INT64, DType.INT64, DType.UINT8))
            : DType.FLOAT32;
  }

  final List<Step> steps() {
    return steps;
  }

  final Map<Integer, Tensor> values() {
    return values;
  }

  /** Follows a recipe, or leaves all as it was. */
  final void attempt(Runnable recipe) {
    int stepCount = steps.size();
    int inputCount = inputs.size();
    List<Value> before = List.copyOf(pool);
    try {
      recipe.run();
    } catch (Unsuitable e) {
      steps.subList(stepCount, steps.size()).clear();
      inputs.subList(inputCount, inputs.size()).clear();
      pool.clear();
      pool.addAll(before);
    }
  }

  final Value input(Input.Role role, DType type, int[] shape, Fill fill) {
    Unsuitable.unless(Tensor.sizeOf(shape) <= MOST_ELEMENTS && Tensor.sizeOf(shape) > 0);
    boolean free = role == Input.Role.DATA || role == Input.Role.WEIGHT;
    boolean learns = free && type.isFloatingPoint() && flavour != Flavour.HOLES && chance(learning);
    Input input =
        new Input(values.size(), role, type, IntStream.of(shape).boxed().toList(), fill, learns);
    inputs.add(input);
    Value value = new Value(input.id(), input.values());
    values.put(value.id(), value.tensor());
    if (free) {
      // The last of the pool stays the latest result.
      pool.add(0, value);
    }
    return value;
  }

  /** Makes a call of what {@link Step#of} takes, and gives its first result. */
  final Value call(String method, Object... given) {
    return callKeeping(part -> true, method, given);
  }

  /** The same, for a call of which only some results have set values. */
  final Value callKeeping(IntPredicate kept, String method, Object... given) {
    Step step = Step.of(method, given);
    Unsuitable.unless(
        steps.size() < MOST_STEPS
            && bench.allows(step)
            && (!flavour.isGraph() || bench.hasNode(step)));
    List<Tensor> results = bench.attempt(step, values, () -> endingWith(step));
    Unsuitable.unless(
        !results.isEmpty() && results.size() <= 4 && results.stream().allMatch(this::isTame));
    List<Integer> ids = new ArrayList<>();
    for (Tensor result : results) {
      ids.add(kept.test(ids.size()) ? values.size() : Step.IGNORED);
      values.put(values.size(), result);
    }
    steps.add(step.giving(ids));
    List<Value> made =
        step.giving(ids).kept().stream().map(id -> new Value(id, values.get(id))).toList();
    made.stream().filter(value -> value.tensor().dtype() == dtype).forEach(pool::add);
    return made.get(0);
  }

  /** Keeps an array from later recipes, and from the outputs. */
  final Value hide(Value value) {
    pool.remove(value);
    hidden.add(value.id());
    return value;
  }

  /** The outputs are the results that nothing uses, and a few that something does. */
  final Program finish() {
    Set<Integer> used = new HashSet<>();
    steps.forEach(step -> used.addAll(step.operands()));
    List<Integer> outputs =
        steps.stream()
            .flatMap(step -> step.kept().stream())
            .filter(id -> !used.contains(id) || (!hidden.contains(id) && chance(0.1)))
            .toList();
    return new Program(seed, inputs, steps, outputs).pruned();
  }

  private Program endingWith(Step step) {
    List<Step> all = new ArrayList<>(steps);
    all.add(step.giving(List.of(values.size())));
    return new Program(seed, inputs, all, List.of(values.size())).pruned();
  }

  /** Huge values and infinities would leave little of the rest of the program to check. */
  private boolean isTame(Tensor result) {
    return result.size() > 0
        && result.size() <= MOST_ELEMENTS
        && result.shape().length <= 5
        && (!result.isReal()
            || flavour == Flavour.WHOLE
            || result.all(
                x -> Math.abs(x) <= LARGEST || (flavour == Flavour.HOLES && Double.isNaN(x))));
  }
}
