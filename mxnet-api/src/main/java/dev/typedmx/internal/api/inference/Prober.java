package dev.typedmx.internal.api.inference;

import dev.typedmx.internal.symbol.Graph;
import dev.typedmx.internal.value.Layout;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Dry runs of one model, for layouts of its inputs. */
final class Prober {
  // Rough costs, as multiples of passing a node whose answer is known.
  private static final int NODES_PER_QUESTION = 100;
  private static final int NODES_PER_SETTLED_NODE = 20;

  final Graph graph;
  final List<InputRule> rules;
  final Map<String, Layout> parameters;
  final NodeInference inference = new NodeInference();
  private final Settler settler;
  private long walked;

  /** Some inputs, and their run. */
  record Probe(Inputs inputs, DryRun run) {}

  Prober(Graph graph, List<InputRule> rules, Map<String, Layout> parameters, Settler settler) {
    this.graph = graph;
    this.rules = rules;
    this.parameters = parameters;
    this.settler =
        (open, shapes) -> {
          walked += (long) NODES_PER_SETTLED_NODE * open.nodes().size();
          return settler.settled(open, shapes);
        };
  }

  /** Nothing if the graph's notes rule the inputs out. */
  Optional<Probe> probe(Inputs inputs) {
    if (!rules.stream().allMatch(rule -> rule.admits(inputs.get(rule.name())))) {
      return Optional.empty();
    }
    Map<String, Layout> variables = new HashMap<>(parameters);
    variables.putAll(inputs.layouts());
    DryRun run = DryRun.of(inference, graph, settler, variables);
    walked += run.passed() + variables.size() / 10;
    return Optional.of(new Probe(inputs, run));
  }

  /** The work so far. Unlike a time, it is the same in every run. */
  long effort() {
    return walked + (long) NODES_PER_QUESTION * inference.questions();
  }

  /** Nothing unless the graph takes the inputs. */
  Optional<Probe> accepted(Inputs inputs) {
    return probe(inputs).filter(probe -> probe.run().succeeded());
  }
}
