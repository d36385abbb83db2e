package dev.typedmx.internal.api.graph;

import static java.util.stream.Collectors.joining;

import dev.typedmx.internal.api.ApiLine;
import dev.typedmx.internal.api.graph.Node.Entry;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;

/** Writes a graph as MXNet's symbol JSON, one node to a line. Equal graphs give equal text. */
public final class GraphWriter {
  private static final String VERSION =
      ",\n\"attrs\": {\"is_np_shape\": [\"int\", 1], \"mxnet_version\": [\"int\", "
          + ApiLine.GRAPH_VERSION
          + "]}";

  private GraphWriter() {}

  /** The whole text of a file. */
  public static String json(Graph graph) {
    return "{\n" + members(graph) + VERSION + "\n}\n";
  }

  private static String members(Graph graph) {
    Map<Node, Integer> ids = new HashMap<>();
    List<Integer> variables = new ArrayList<>();
    StringJoiner nodes = new StringJoiner(",\n  ", "\"nodes\": [\n  ", "\n],\n");
    for (Node node : graph.nodes()) {
      nodes.add(node(node, ids));
      if (node.isVariable()) {
        variables.add(ids.size());
      }
      ids.put(node, ids.size());
    }
    return nodes + "\"arg_nodes\": " + variables + ",\n\"heads\": " + entries(graph.heads(), ids);
  }

  private static String node(Node node, Map<Node, Integer> ids) {
    StringJoiner members = new StringJoiner(", ", "{", "}");
    members.add("\"op\": " + string(node.op())).add("\"name\": " + string(node.name()));
    if (!node.attributes().isEmpty()) {
      members.add(
          new TreeMap<>(node.attributes())
              .entrySet().stream()
                  .map(
                      attribute -> string(attribute.getKey()) + ": " + string(attribute.getValue()))
                  .collect(joining(", ", "\"attrs\": {", "}")));
    }
    members.add("\"inputs\": " + entries(node.inputs(), ids));
    if (!node.subgraphs().isEmpty()) {
      members.add(
          node.subgraphs().stream()
              .map(GraphWriter::members)
              .collect(joining("}, {", "\"subgraphs\": [{", "}]")));
    }
    return members.toString();
  }

  private static String entries(List<Entry> entries, Map<Node, Integer> ids) {
    return entries.stream()
        .map(entry -> "[" + ids.get(entry.node()) + ", " + entry.index() + ", 0]")
        .collect(joining(", ", "[", "]"));
  }

  /** The library knows only these escapes. */
  private static String string(String text) {
    return '"'
        + text.replace("\\", "\\\\")
            .replace("\"", "\\\"")
            .replace("\n", "\\n")
            .replace("\r", "\\r")
            .replace("\t", "\\t")
        + '"';
  }
}
