package dev.typedmx.internal.api.inference;

import dev.typedmx.internal.symbol.Graph;
import dev.typedmx.internal.value.Layout;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Dry runs of one model, for layouts of its inputs. */
final class Prober {
  final Graph graph;
  final List<InputRule> rules;
  final Map<String, Layout> parameters;
  final NodeInference inference = new NodeInference();
  private final Settler settler;

  /** Some inputs, and their run. */
  record Probe(Inputs inputs, DryRun run) {}

  Prober(Graph graph, List<InputRule> rules, Map<String, Layout> parameters, Settler settler) {
    this.graph = graph;
    this.rules = rules;
    this.parameters = parameters;
    this.settler = settler;
  }

  /** Nothing if the graph's notes rule the inputs out. */
  Optional<Probe> probe(Inputs inputs) {
    if (!rules.stream().allMatch(rule -> rule.admits(inputs.get(rule.name())))) {
      return Optional.empty();
    }
    Map<String, Layout> variables = new HashMap<>(parameters);
    variables.putAll(inputs.layouts());
    return Optional.of(new Probe(inputs, DryRun.of(inference, graph, settler, variables)));
  }

  /** Nothing unless the graph takes the inputs. */
  Optional<Probe> accepted(Inputs inputs) {
    return probe(inputs).filter(probe -> probe.run().succeeded());
  }
}
