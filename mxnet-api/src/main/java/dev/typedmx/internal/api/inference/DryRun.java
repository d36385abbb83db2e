package dev.typedmx.internal.api.inference;

import static java.util.Collections.nCopies;

import dev.typedmx.MXNetException;
import dev.typedmx.Shape;
import dev.typedmx.internal.api.Operators.Group;
import dev.typedmx.internal.api.graph.Tuples;
import dev.typedmx.internal.symbol.Graph;
import dev.typedmx.internal.symbol.Node;
import dev.typedmx.internal.symbol.Node.Entry;
import dev.typedmx.internal.value.Layout;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A graph's run on layouts alone, up to the first node that refuses its inputs. All arrays count as
 * dense. A layout is null if it depends on values, or was not reached.
 */
final class DryRun {
  // The library names the node in its own way, and the time and its source file.
  private static final Pattern PREAMBLE =
      Pattern.compile("Error in operator .*?: |\\[[\\d:]+] \\S+:\\d+: ");

  private final NodeInference inference;
  private final Graph graph;
  private final Map<Entry, @Nullable Layout> layouts = new HashMap<>();
  private int passed;
  private boolean blind;
  private @Nullable RuntimeException refusal;

  private DryRun(NodeInference inference, Graph graph) {
    this.inference = inference;
    this.graph = graph;
  }

  static DryRun of(
      NodeInference inference, Graph graph, Settler settler, Map<String, Layout> variables) {
    Function<Node, @Nullable Layout> named = variable -> variables.get(variable.name());
    DryRun run = new DryRun(inference, graph).through(graph, named);
    if (run.refusal != null
        || graph.nodes().stream()
            .noneMatch(node -> node.inputs().isEmpty() && run.layout(node.output()) == null)) {
      return run;
    }
    Map<String, Shape> shapes = new HashMap<>();
    variables.forEach((name, layout) -> shapes.put(name, layout.shape()));
    try {
      return new DryRun(inference, graph).through(settler.settled(graph, shapes), named);
    } catch (IllegalArgumentException | MXNetException e) {
      run.refusal = e;
      run.passed--;
      return run;
    }
  }

  /** How many of the graph's nodes came before the one that refused. */
  int passed() {
    return passed;
  }

  /** The node at which the run ended, if one refused. */
  Node refuser() {
    return graph.nodes().get(passed);
  }

  /** An {@code IllegalArgumentException} from a guard, or the library's exception. */
  @Nullable RuntimeException refusal() {
    return refusal;
  }

  boolean succeeded() {
    return refusal == null;
  }

  /** Whether some node had an input that is not known, and so was not checked. */
  boolean wasBlind() {
    return blind;
  }

  @Nullable Layout layout(Entry entry) {
    return layouts.get(entry);
  }

  List<@Nullable Layout> layouts(List<Entry> entries) {
    List<@Nullable Layout> found = new ArrayList<>();
    entries.forEach(entry -> found.add(layouts.get(entry)));
    return found;
  }

  /** The calls are this graph's nodes, or the same with their extents settled. */
  private DryRun through(Graph calls, Function<Node, @Nullable Layout> variables) {
    for (Node node : graph.nodes()) {
      if (node.isVariable()) {
        layouts.put(node.output(), variables.apply(node));
      } else {
        List<@Nullable Layout> inputs = layouts(node.inputs());
        blind |= inputs.contains(null);
        try {
          Iterator<@Nullable Layout> outputs = call(calls.nodes().get(passed), inputs).iterator();
          node.outputs().forEach(output -> layouts.put(output, outputs.next()));
        } catch (IllegalArgumentException e) {
          refusal = new IllegalArgumentException("In " + node + ", " + e.getMessage(), e);
          break;
        } catch (MXNetException e) {
          String words = PREAMBLE.matcher(String.valueOf(e.getMessage())).replaceAll("");
          refusal = new MXNetException(e.kind(), "In " + node + ", " + words, e);
          break;
        }
      }
      passed++;
    }
    return this;
  }

  /** The library would infer a subgraph out of reach of the guards. */
  private List<@Nullable Layout> call(Node node, List<@Nullable Layout> inputs) {
    if (node.subgraphs().isEmpty() || node.flag("quantized", false)) {
      return inference.outputs(node, inputs);
    }
    if (Group.FOREACH.has(node.op()) && Group.CLASSIC_CONTROL_FLOW.has(node.op())) {
      return foreach(node, inputs);
    }
    // Whether a branch or a loop's body runs at all depends on values.
    blind = true;
    return nCopies(node.outputs().size(), null);
  }

  private List<@Nullable Layout> inside(Graph subgraph, List<@Nullable Layout> arguments) {
    Iterator<@Nullable Layout> next = arguments.iterator();
    DryRun run = new DryRun(inference, subgraph).through(subgraph, variable -> next.next());
    if (run.refusal != null) {
      throw run.refusal;
    }
    blind |= run.blind;
    return run.layouts(subgraph.heads());
  }

  private List<@Nullable Layout> foreach(Node node, List<@Nullable Layout> inputs) {
    List<Long> places =
        Stream.of("in_data_locs", "in_state_locs", "remain_locs")
            .flatMap(key -> Tuples.parse(node.attributes().get(key)).stream())
            .toList();
    int sliced = Tuples.parse(node.attributes().get("in_data_locs")).size();
    if (!inputs.subList(0, sliced).stream().allMatch(Objects::nonNull)) {
      return nCopies(node.outputs().size(), null);
    }
    long steps = 0;
    List<@Nullable Layout> arguments = new ArrayList<>(inputs);
    for (int i = 0; i < inputs.size(); i++) {
      Layout input = inputs.get(i);
      if (i < sliced && input != null) {
        long[] extents = input.shape().toArray();
        if (extents.length == 0 || (i > 0 && extents[0] != steps)) {
          throw new IllegalArgumentException("the arrays to loop over need one length");
        }
        steps = extents[0];
        input = Layouts.reshaped(input, Arrays.copyOfRange(extents, 1, extents.length));
      }
      arguments.set(places.get(i).intValue(), input);
    }
    List<@Nullable Layout> outputs = inside(node.subgraphs().get(0), arguments);
    for (int i = 0; i < Tuples.single(node, "num_out_data"); i++) {
      Layout slice = outputs.get(i);
      if (slice != null) {
        LongStream extents = Arrays.stream(slice.shape().toArray());
        outputs.set(
            i, Layouts.reshaped(slice, LongStream.concat(LongStream.of(steps), extents).toArray()));
      }
    }
    return outputs;
  }
}
