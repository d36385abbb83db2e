package dev.typedmx.internal.api.graph;

import com.google.gson.FormattingStyle;
import com.google.gson.stream.JsonWriter;
import dev.typedmx.internal.api.ApiLine;
import dev.typedmx.internal.symbol.Graph;
import dev.typedmx.internal.symbol.Node;
import dev.typedmx.internal.symbol.Node.Entry;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Writes a graph as MXNet's symbol JSON, one node to a line. Equal graphs give equal text. */
public final class GraphWriter {
  private static final FormattingStyle ONE_LINE =
      FormattingStyle.COMPACT.withSpaceAfterSeparators(true);
  private static final Pattern ESCAPE = Pattern.compile("\\\\(?:u(202[89])|\\\\)");

  private final JsonWriter out;

  private GraphWriter(JsonWriter out) {
    this.out = out;
  }

  /** The whole text of a file. */
  public static String json(Graph graph) {
    StringWriter text = new StringWriter();
    try (JsonWriter out = new JsonWriter(text)) {
      out.setFormattingStyle(ONE_LINE);
      out.beginObject();
      new GraphWriter(out).members(graph);
      out.name("attrs").beginObject();
      out.name("is_np_shape").beginArray().value("int").value(1).endArray();
      out.name("mxnet_version").beginArray().value("int").value(ApiLine.GRAPH_VERSION).endArray();
      out.endObject().endObject();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    // Gson always escapes Unicode's two separators, and the library reads no escape by number.
    return ESCAPE
        .matcher(text + "\n")
        .replaceAll(
            escape ->
                escape.group(1) == null
                    ? "$0"
                    : Character.toString(Integer.parseInt(escape.group(1), 16)));
  }

  private void members(Graph graph) throws IOException {
    Map<Node, Integer> ids = new HashMap<>();
    out.name("nodes").beginArray();
    for (Node node : graph.nodes()) {
      node(node, ids);
      ids.put(node, ids.size());
    }
    out.endArray().name("arg_nodes").beginArray();
    for (Node node : graph.nodes()) {
      if (node.isVariable()) {
        out.value(ids.get(node));
      }
    }
    out.endArray();
    entries("heads", graph.heads(), ids);
  }

  private void node(Node node, Map<Node, Integer> ids) throws IOException {
    out.setFormattingStyle(FormattingStyle.PRETTY.withIndent(" "));
    out.beginObject().setFormattingStyle(ONE_LINE);
    out.name("op").value(node.op()).name("name").value(node.name());
    if (!node.attributes().isEmpty()) {
      out.name("attrs").beginObject();
      for (Map.Entry<String, String> attribute : new TreeMap<>(node.attributes()).entrySet()) {
        out.name(attribute.getKey()).value(attribute.getValue());
      }
      out.endObject();
    }
    entries("inputs", node.inputs(), ids);
    if (!node.subgraphs().isEmpty()) {
      out.name("subgraphs").beginArray();
      for (Graph subgraph : node.subgraphs()) {
        out.beginObject();
        members(subgraph);
        out.endObject();
      }
      out.endArray();
    }
    out.endObject();
  }

  private void entries(String key, List<Entry> entries, Map<Node, Integer> ids) throws IOException {
    out.name(key).beginArray();
    for (Entry entry : entries) {
      out.beginArray().value(ids.get(entry.node())).value(entry.index()).value(0).endArray();
    }
    out.endArray();
  }
}
