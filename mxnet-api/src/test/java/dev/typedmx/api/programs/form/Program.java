package dev.typedmx.api.programs.form;

import dev.typedmx.DType;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Calls in order, each on inputs and earlier results. An array is known by its id.
 *
 * @param seed settles what the routes draw, such as head gradients
 */
public record Program(int seed, List<Input> inputs, List<Step> steps, List<Integer> outputs) {
  public static String name(int id) {
    return "v" + id;
  }

  public static int id(String name) {
    return Integer.parseInt(name, 1, name.length(), 10);
  }

  /** The program with only what its outputs need. */
  public Program pruned() {
    Set<Integer> needed = new HashSet<>(outputs);
    List<Step> kept = new ArrayList<>();
    for (int i = steps.size() - 1; i >= 0; i--) {
      if (!Collections.disjoint(needed, steps.get(i).results())) {
        kept.add(0, steps.get(i));
        needed.addAll(steps.get(i).operands());
      }
    }
    List<Input> used = inputs.stream().filter(input -> needed.contains(input.id())).toList();
    return new Program(seed, used, kept, outputs);
  }

  public Program withInputs(List<Input> others) {
    return new Program(seed, others, steps, outputs);
  }

  public Program withSteps(List<Step> others) {
    return new Program(seed, inputs, others, outputs);
  }

  public Program withOutputs(List<Integer> others) {
    return new Program(seed, inputs, steps, others);
  }

  /** The same in float64. */
  public Program widened() {
    List<Input> wide = new ArrayList<>();
    for (Input in : inputs) {
      DType dtype = in.dtype().isFloatingPoint() ? DType.FLOAT64 : in.dtype();
      wide.add(new Input(in.id(), in.role(), dtype, in.shape(), in.fill(), in.learns()));
    }
    return new Program(seed, wide, steps.stream().map(Step::widened).toList(), outputs);
  }

  public List<Integer> learners() {
    return inputs.stream().filter(Input::learns).map(Input::id).toList();
  }

  /** Some arrays, and all that are computed from them by way of results that pass the test. */
  public Set<Integer> downstreamOf(Collection<Integer> sources, Predicate<Integer> passes) {
    Set<Integer> reached = new HashSet<>(sources);
    for (Step step : steps) {
      if (!Collections.disjoint(reached, step.operands())) {
        step.kept().stream().filter(passes).forEach(reached::add);
      }
    }
    return reached;
  }

  /** The gradient that a backward pass starts from, at an output. */
  public Fill head(int output) {
    return Fill.drawn(seed + output, -3, 12, 4);
  }

  public boolean dependsOnMode() {
    return steps.stream().anyMatch(Step::usesBatchStatistics);
  }

  /** The mode for a route that is run in only one. */
  public boolean prefersTraining() {
    return seed % 3 != 0;
  }

  /** The mode of a model's forward pass. A model freezes a normalization that does not learn. */
  public boolean trainsAsModel() {
    List<Integer> learners = learners();
    return prefersTraining()
        && steps.stream()
            .filter(Step::usesBatchStatistics)
            .allMatch(
                step -> learners.contains(step.operand(1)) || learners.contains(step.operand(2)));
  }
}
