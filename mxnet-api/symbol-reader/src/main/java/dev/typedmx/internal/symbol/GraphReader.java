package dev.typedmx.internal.symbol;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import dev.typedmx.internal.symbol.Node.Entry;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Reads the symbol JSON of any release. It checks the form, and knows nothing of operators. */
public final class GraphReader {
  // A graph is written by a program, so one fault tends to repeat in each of its nodes.
  private static final int MAX_FAULTS = 20;
  private static final int UNSTATED_VERSION = 800;
  // Hints for the old executor, which were not yet marked as notes.
  private static final Pattern HINT =
      Pattern.compile(
          "(.*_)?(ctx_group|lr_mult|wd_mult|force_mirroring|mirror_stage|profiler_scope)");

  private final List<Field> listed;
  private final List<Node> nodes = new ArrayList<>();

  private GraphReader(Field graph) throws GraphException {
    listed = graph.required("nodes", "an array").items();
  }

  /** Reads a stream to its end, and leaves it open. */
  public static SymbolFile read(InputStream in) throws IOException {
    return read(JsonText.read(in));
  }

  /** Reads the text of a file. */
  public static SymbolFile read(String text) throws GraphException {
    Field root = new Field("", JsonText.parse(text));
    if (!(root.value() instanceof JsonObject top && top.has("nodes"))) {
      throw new GraphException(Fault.ofFile("is no exported graph, since it has no \"nodes\""));
    }
    GraphReader reader = new GraphReader(root);
    Graph graph = reader.graph(root);
    Field notes = root.get("attrs");
    return new SymbolFile(
        graph,
        List.copyOf(reader.nodes),
        stated(notes, "mxnet_version", UNSTATED_VERSION),
        stated(notes, "is_np_shape", 0) != 0);
  }

  /** The number in a note such as {@code ["int", 10500]}. */
  private static int stated(Field notes, String key, int fallback) throws GraphException {
    return notes.keys().contains(key)
            && notes.get(key).value() instanceof JsonArray typed
            && typed.size() == 2
        ? notes.get(key).items().get(1).whole()
        : fallback;
  }

  private Graph graph(Field graph) throws GraphException {
    List<Fault> faults = new ArrayList<>();
    for (Field node : listed) {
      try {
        nodes.add(node(node));
      } catch (GraphException e) {
        faults.addAll(e.faults());
        if (faults.size() >= MAX_FAULTS) {
          throw new GraphException(faults);
        }
        // It holds the place, so that the nodes after it can be checked.
        nodes.add(Node.call("", "", Map.of()));
      }
    }
    try {
      Graph whole = new Graph(heads(graph));
      if (faults.isEmpty()) {
        return whole;
      }
    } catch (GraphException e) {
      faults.addAll(e.faults());
    }
    throw new GraphException(faults);
  }

  private List<Entry> heads(Field graph) throws GraphException {
    Field heads = graph.required("heads", "the outputs of an MXNet graph, such as [[2, 0, 0]]");
    if (heads.items().isEmpty()) {
      throw heads.expected("at least one output, since a graph with no outputs computes nothing");
    }
    return entries(heads);
  }

  private Node node(Field unnamed) throws GraphException {
    String name = unnamed.required("name", "a string").text();
    Field node = unnamed.labelled(name);
    String op = node.required("op", "a string").text();
    List<Entry> inputs = entries(node.required("inputs", "an array"));
    List<Graph> subgraphs = new ArrayList<>();
    if (node.keys().contains("subgraphs")) {
      for (Field subgraph : node.get("subgraphs").items()) {
        subgraphs.add(new GraphReader(subgraph).graph(subgraph));
      }
    }
    boolean variable = op.equals(Node.VARIABLE);
    if (variable && !(inputs.isEmpty() && subgraphs.isEmpty())) {
      throw node.wrong(
          "a variable that has " + (inputs.isEmpty() ? "subgraphs" : "inputs"),
          "an operator, since a variable can have no inputs or subgraphs");
    }
    return new Node(op, name, attributes(node, variable), inputs, subgraphs, Signature.PLAIN);
  }

  private static Map<String, String> attributes(Field node, boolean variable)
      throws GraphException {
    Map<String, String> attributes = new HashMap<>();
    for (String name : List.of("attr", "attrs", "param")) {
      // Beside "param", the others hold what the user noted. A variable has its operator's too.
      boolean parameters = !variable && (name.equals("param") || !node.keys().contains("param"));
      Field group = node.get(name);
      for (String key : group.keys()) {
        if (Node.isNote(key) || (parameters && !HINT.matcher(key).matches())) {
          attributes.put(key, group.get(key).text());
        }
      }
    }
    return attributes;
  }

  private List<Entry> entries(Field list) throws GraphException {
    List<Entry> entries = new ArrayList<>();
    for (Field entry : list.items()) {
      entries.add(entry(entry));
    }
    return entries;
  }

  private Entry entry(Field entry) throws GraphException {
    List<Field> parts = entry.items();
    if (parts.size() < 2 || parts.size() > 3) {
      throw entry.expected("[node, output] or [node, output, version]");
    }
    int id = parts.get(0).whole();
    if (id >= nodes.size()) {
      String why =
          id < listed.size()
              ? "the graph has a cycle, or is out of order"
              : "there are only " + listed.size() + " nodes";
      throw parts
          .get(0)
          .expected("the index of an earlier node, below " + nodes.size() + ": " + why);
    }
    Node node = nodes.get(id);
    int index = parts.get(1).whole();
    if (node.isVariable() && index != 0) {
      String why = "there is no output " + index + " of " + node;
      throw parts.get(1).expected("0, since a variable has one output: " + why);
    }
    return new Entry(node, index);
  }
}
