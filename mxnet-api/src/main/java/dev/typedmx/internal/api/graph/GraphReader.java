package dev.typedmx.internal.api.graph;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.typedmx.internal.api.graph.Node.Entry;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads the form of a symbol JSON, with no need of the library. {@link GraphCheck} comes next. */
public final class GraphReader {
  private static final int MAX_BYTES = 64 << 20;
  private static final int UNSTATED_VERSION = 800;
  // Hints for the old executor, which were not yet marked as notes.
  private static final String HINT =
      "(.*_)?(ctx_group|lr_mult|wd_mult|force_mirroring|mirror_stage|profiler_scope)";
  private static final String WANTED =
      " Give the file that MXNet's export or save_checkpoint wrote, such as net-symbol.json.";

  /**
   * A graph as its file has it.
   *
   * @param version of the release that wrote it, such as 10500 for 1.5.0
   * @param numpyShapes whether an extent of 0 means empty, and not unknown
   */
  public record Written(Graph graph, int version, boolean numpyShapes) {}

  private GraphReader() {}

  /** Reads a stream to its end, and leaves it open. */
  public static Written read(InputStream in) throws IOException {
    byte[] bytes = in.readNBytes(MAX_BYTES + 1);
    if (bytes.length > MAX_BYTES) {
      throw new GraphException("a graph's file can have at most 64 MiB." + WANTED);
    }
    boolean wide = bytes.length > 0 && (bytes[0] == (byte) 0xFF || bytes[0] == (byte) 0xFE);
    try {
      String text = (wide ? UTF_16 : UTF_8).newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
      return read(text.startsWith("\uFEFF") ? text.substring(1) : text);
    } catch (CharacterCodingException e) {
      throw new GraphException("it is not JSON text in UTF-8." + WANTED);
    }
  }

  /** Reads the text of a file. */
  public static Written read(String text) throws GraphException {
    if (!text.stripLeading().startsWith("{")) {
      throw new GraphException(
          (text.isBlank() ? "it is empty." : "it is no JSON object.") + WANTED);
    }
    Map<?, ?> root = object(Json.parse(text), "the file");
    if (!root.containsKey("nodes") || !root.containsKey("heads")) {
      throw new GraphException(
          "it is JSON, but lacks the \"nodes\" and \"heads\" of an MXNet graph." + WANTED);
    }
    Map<?, ?> notes = root.containsKey("attrs") ? object(root.get("attrs"), "\"attrs\"") : Map.of();
    return new Written(
        graph(root, ""),
        stated(notes, "mxnet_version", UNSTATED_VERSION),
        stated(notes, "is_np_shape", 0) != 0);
  }

  private static int stated(Map<?, ?> notes, String key, int fallback) throws GraphException {
    return notes.get(key) instanceof List<?> typed && typed.size() == 2
        ? whole(typed.get(1), key)
        : fallback;
  }

  private static Graph graph(Map<?, ?> graph, String within) throws GraphException {
    List<Node> nodes = new ArrayList<>();
    List<?> listed = list(graph.get("nodes"), within + "\"nodes\"");
    for (Object node : listed) {
      String place = within + "node " + nodes.size();
      nodes.add(node(object(node, place), place, nodes, listed.size()));
    }
    List<Entry> heads = entries(graph.get("heads"), within + "\"heads\"", nodes, listed.size());
    if (heads.isEmpty()) {
      throw new GraphException(within + "\"heads\" is empty, so the graph has no outputs");
    }
    return new Graph(heads);
  }

  private static Node node(Map<?, ?> node, String place, List<Node> earlier, int count)
      throws GraphException {
    String name = text(node.get("name"), place + ": \"name\"");
    String where = place + " (" + Names.quote(name) + "): ";
    String op = text(node.get("op"), where + "\"op\"");
    List<Entry> inputs = entries(node.get("inputs"), where + "\"inputs\"", earlier, count);
    List<Graph> subgraphs = new ArrayList<>();
    if (node.containsKey("subgraphs")) {
      for (Object subgraph : list(node.get("subgraphs"), where + "\"subgraphs\"")) {
        String within = where + "subgraph " + subgraphs.size();
        subgraphs.add(graph(object(subgraph, within), within + ": "));
      }
    }
    boolean variable = op.equals(Node.VARIABLE);
    if (variable && !(inputs.isEmpty() && subgraphs.isEmpty())) {
      throw new GraphException(where + "a variable can have no inputs or subgraphs");
    }
    return new Node(
        op, name, attributes(node, variable, where), inputs, subgraphs, Signature.PLAIN);
  }

  private static Map<String, String> attributes(Map<?, ?> node, boolean variable, String where)
      throws GraphException {
    Map<String, String> attributes = new HashMap<>();
    for (String field : List.of("attr", "attrs", "param")) {
      // Beside "param", the others hold what the user noted. A variable has its operator's too.
      boolean parameters = !variable && (field.equals("param") || !node.containsKey("param"));
      Map<?, ?> listed =
          node.containsKey(field) ? object(node.get(field), where + '"' + field + '"') : Map.of();
      for (Map.Entry<?, ?> attribute : listed.entrySet()) {
        String key = text(attribute.getKey(), where + "a key");
        if (Node.isNote(key) || (parameters && !key.matches(HINT))) {
          attributes.put(key, text(attribute.getValue(), where + Names.quote(key)));
        }
      }
    }
    return attributes;
  }

  private static List<Entry> entries(
      @Nullable Object value, String what, List<Node> earlier, int count) throws GraphException {
    List<Entry> entries = new ArrayList<>();
    for (Object listed : list(value, what)) {
      if (!(listed instanceof List<?> entry) || entry.size() < 2 || entry.size() > 3) {
        throw new GraphException(what + " must hold lists such as [node, output, version]");
      }
      int id = whole(entry.get(0), what + ": a node id");
      if (id >= earlier.size()) {
        throw new GraphException(
            what
                + " names node "
                + id
                + (id < count
                    ? ", which does not come before it: the graph has a cycle, or is out of order"
                    : ", but there are only " + count + " nodes"));
      }
      entries.add(new Entry(earlier.get(id), whole(entry.get(1), what + ": an output index")));
    }
    return entries;
  }

  private static Map<?, ?> object(@Nullable Object value, String what) throws GraphException {
    if (value instanceof Map<?, ?> members) {
      return members;
    }
    throw mistyped(value, what, "an object");
  }

  private static List<?> list(@Nullable Object value, String what) throws GraphException {
    if (value instanceof List<?> elements) {
      return elements;
    }
    throw mistyped(value, what, "a list");
  }

  private static String text(@Nullable Object value, String what) throws GraphException {
    if (value instanceof String string && Names.isPortable(string)) {
      return string;
    }
    throw mistyped(value, what, "a string with no control characters");
  }

  private static int whole(@Nullable Object value, String what) throws GraphException {
    if (value instanceof Json.Literal number && number.text().matches("\\d{1,9}")) {
      return Integer.parseInt(number.text());
    }
    throw mistyped(value, what, "a whole number from 0 to 999999999");
  }

  private static GraphException mistyped(@Nullable Object value, String what, String type) {
    return new GraphException(what + (value == null ? " is missing" : " must be " + type));
  }
}
