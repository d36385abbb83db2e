package dev.typedmx.internal.api.inference;

import dev.typedmx.NDArray;
import dev.typedmx.internal.api.Operators;
import dev.typedmx.internal.symbol.Graph;
import dev.typedmx.internal.symbol.Node;
import dev.typedmx.internal.symbol.Node.Entry;
import dev.typedmx.internal.value.Layout;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Applies the guards' rules on shapes and dtypes to a graph that the library is to run whole, once
 * for each layout of its inputs. One thread uses it at a time.
 */
public final class LayoutGuards {
  private static final int REMEMBERED = 4096;

  // The nodes that have guards or decide the workload, and what they are computed from.
  private final Graph guarded;
  private final Graph whole;
  private final Map<String, NDArray> arrays;
  private final Settler settler;
  private final Map<List<Layout>, Workload> verdicts = new LinkedHashMap<>(16, 0.75f, true);

  /** The arrays are the graph's parameters. */
  public LayoutGuards(Graph graph, Map<String, NDArray> arrays, Settler settler) {
    List<Entry> heads =
        graph.nodes().stream()
            .filter(node -> isGuarded(node) || Workload.dependsOn(node))
            .map(Node::output)
            .toList();
    // An extent that is left open may follow from any node.
    boolean makesArrays =
        graph.nodes().stream().anyMatch(node -> !node.isVariable() && node.inputs().isEmpty());
    guarded = makesArrays && !heads.isEmpty() ? graph : new Graph(heads);
    whole = graph;
    this.arrays = arrays;
    this.settler = settler;
  }

  private static boolean isGuarded(Node node) {
    return !node.inputs().isEmpty() && Operators.named(node.op()).isGuarded();
  }

  /**
   * What the graph has to do for dense inputs.
   *
   * @param key the inputs' layouts
   * @throws IllegalArgumentException if they are known to break a rule
   */
  public Workload check(List<Layout> key, Map<String, NDArray> inputs) {
    if (guarded.nodes().isEmpty()) {
      return new Workload(true, false, Set.of());
    }
    Workload verdict = verdicts.computeIfAbsent(key, unseen -> judge(inputs));
    if (verdicts.size() > REMEMBERED) {
      verdicts.remove(verdicts.keySet().iterator().next());
    }
    return verdict;
  }

  /** About the bytes that the graph keeps, when it has static memory for such inputs. */
  public double workingBytes(Map<String, NDArray> inputs) {
    return WorkingMemory.of(whole, dryRun(whole, inputs));
  }

  private DryRun dryRun(Graph graph, Map<String, NDArray> inputs) {
    Map<String, Layout> variables = Layouts.of(inputs);
    variables.putAll(Layouts.of(arrays));
    return DryRun.of(new NodeInference(), graph, settler, variables);
  }

  private Workload judge(Map<String, NDArray> inputs) {
    DryRun run = dryRun(guarded, inputs);
    if (run.refusal() instanceof IllegalArgumentException broken) {
      throw broken;
    }
    Workload found = Workload.of(guarded, run);
    // Most layouts have the same, and thousands are remembered.
    return verdicts.values().stream().filter(found::equals).findFirst().orElse(found);
  }
}
