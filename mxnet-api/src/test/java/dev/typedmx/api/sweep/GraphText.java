package dev.typedmx.api.sweep;

import dev.typedmx.internal.api.graph.GraphWriter;
import dev.typedmx.internal.symbol.Graph;
import dev.typedmx.internal.symbol.Node;
import dev.typedmx.internal.symbol.Node.Entry;
import dev.typedmx.internal.symbol.Signature;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Writes the graphs around one call. Each input reaches it through an earlier node. */
final class GraphText {
  static final String LAYER = "tested";

  /** The node that an input goes through, which keeps its values. */
  record Feed(String op, Map<String, String> params) {}

  private final Trial call;
  private final List<Feed> feeds;
  private final int outputs;

  GraphText(Trial call, List<Feed> feeds, int outputs) {
    this.call = call;
    this.feeds = feeds;
    this.outputs = outputs;
  }

  /** Its first outputs are the call's. Its parameters are {@code one} and {@code filter}. */
  String json(GraphForm form) {
    List<Entry> inputs = variables();
    int count = inputs.size();
    List<Entry> heads = new ArrayList<>();
    Entry one = variable("one");
    switch (form) {
      case BRANCH -> {
        inputs.add(one);
        Map<String, String> params =
            Map.of(
                "num_args", "" + (count + 4),
                "num_outputs", "" + outputs,
                "cond_input_locs", "[" + count + "]",
                "then_input_locs", places(count),
                "else_input_locs", places(count));
        Graph test =
            new Graph(List.of(Node.call("_copy", "test", Map.of(), variable("one")).output()));
        heads.addAll(node("_cond", "branch", params, inputs, test, body(), body()).outputs());
      }
      case LOOP -> {
        inputs.add(0, one);
        Map<String, String> params =
            Map.of(
                "num_args", "" + (count + 2),
                "num_outputs", "" + (outputs + 1),
                "num_out_data", "" + (outputs + 1),
                "in_data_locs", "[" + count + "]",
                "in_state_locs", "[]",
                "remain_locs", places(count));
        List<Entry> results = new ArrayList<>(body().heads());
        results.add(Node.call("_copy", "step", Map.of(), variable("item")).output());
        heads.addAll(node("_foreach", "loop", params, inputs, new Graph(results)).outputs());
      }
      case SUBGRAPH -> heads.addAll(node("_CachedOp", "part", Map.of(), inputs, body()).outputs());
      default -> heads.addAll(body().heads());
    }
    if (form == GraphForm.FUSED) {
      Map<String, String> window = Map.of("kernel", "(1,1)", "num_filter", "1", "no_bias", "True");
      Node conv = Node.call("Convolution", "conv", window, variable("image"), variable("filter"));
      heads.add(
          Node.call("Activation", "relu", Map.of("act_type", "relu"), conv.output()).output());
    }
    return GraphWriter.json(new Graph(heads));
  }

  private Graph body() {
    List<Entry> fed = new ArrayList<>();
    for (Entry input : variables()) {
      Feed feed = feeds.get(fed.size());
      fed.add(Node.call(feed.op(), "feed" + fed.size(), feed.params(), input).output());
    }
    return new Graph(node(call.op(), LAYER, call.params(), fed).outputs());
  }

  private Node node(
      String op, String name, Map<String, String> params, List<Entry> inputs, Graph... inside) {
    return new Node(op, name, params, inputs, List.of(inside), Signature.unnamed(outputs));
  }

  private List<Entry> variables() {
    return new ArrayList<>(
        IntStream.range(0, feeds.size()).mapToObj(i -> variable("data" + i)).toList());
  }

  private static Entry variable(String name) {
    return Node.variable(name, Map.of()).output();
  }

  private static String places(int count) {
    return IntStream.range(0, count).boxed().toList().toString();
  }
}
