package dev.typedmx.internal.onnx.graph;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;

/** The operators of a model, or of a branch or a loop in it, with its inputs and outputs. */
public record Body(List<Tensor> inputs, List<Step> steps, List<Tensor> outputs) {
  /** One call of an operator. An input that is left out has an empty name. */
  public record Step(
      String op, List<String> inputs, List<Argument.Attribute> attributes, List<String> outputs) {}

  /** Only the steps that the outputs need. The names that they read are added to the set. */
  Body pruned(Set<String> needed) {
    outputs.forEach(output -> needed.add(output.name()));
    List<Step> kept = new ArrayList<>();
    for (int i = steps.size() - 1; i >= 0; i--) {
      Step step = steps.get(i);
      if (step.outputs.stream().anyMatch(needed::contains)) {
        needed.addAll(step.inputs);
        List<Argument.Attribute> attributes = new ArrayList<>(step.attributes);
        attributes.replaceAll(
            a ->
                a.value() instanceof Body inner
                    ? new Argument.Attribute(a.name(), inner.pruned(needed))
                    : a);
        kept.add(new Step(step.op, step.inputs, attributes, step.outputs));
      }
    }
    Collections.reverse(kept);
    return new Body(inputs, kept, outputs);
  }
}
