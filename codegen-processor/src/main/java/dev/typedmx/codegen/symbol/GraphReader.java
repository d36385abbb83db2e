package dev.typedmx.codegen.symbol;

import dev.typedmx.codegen.json.Json;
import dev.typedmx.codegen.json.JsonFile;
import dev.typedmx.codegen.report.Problem;
import dev.typedmx.codegen.report.Report;
import dev.typedmx.codegen.symbol.Graph.Entry;
import dev.typedmx.codegen.symbol.Graph.Node;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads the symbol JSON of any MXNet release. Operators are checked when the model is loaded. */
final class GraphReader {
  // Names become string constants, which a class file limits.
  private static final int MAX_NAME = 1000;

  private final List<Node> nodes = new ArrayList<>();

  private GraphReader() {}

  /** The graph, unless it has faults, which are then in the report. */
  static Optional<Graph> read(String file, byte[] content, Report report) {
    Report faults = new Report();
    Optional<Graph> graph =
        JsonFile.parse(file, content, faults).flatMap(json -> new GraphReader().graph(json));
    report.addAll(faults);
    return faults.isClean() ? graph : Optional.empty();
  }

  private Optional<Graph> graph(Json json) {
    Optional<Json> listed = json.optional("nodes");
    if (listed.isEmpty()) {
      json.report(
          Problem.WRONG_FIELD,
          "no exported graph, since it has no \"nodes\"",
          "the name of a file that ends in -symbol.json");
      return Optional.empty();
    }
    listed.get().items().forEach(node -> nodes.add(node(node)));
    Optional<Json> heads = json.required("heads", "the list of outputs, such as [[2, 0, 0]]");
    List<Json> outputs = heads.map(Json::items).orElse(List.of());
    if (outputs.isEmpty()) {
      heads.ifPresent(field -> field.expected("at least one output"));
    }
    return Optional.of(new Graph(List.copyOf(nodes), entries(outputs)));
  }

  private Node node(Json unnamed) {
    String name = unnamed.isObject() ? unnamed.requiredString("name").orElse("") : "";
    if (name.length() > MAX_NAME) {
      unnamed.report(
          Problem.WRONG_FIELD, "named with over " + MAX_NAME + " characters", "a shorter name");
    }
    Json json = name.isEmpty() || name.length() > MAX_NAME ? unnamed : unnamed.labelled(name);
    String operator = json.requiredString("op").orElse("");
    Map<String, String> attributes = new HashMap<>();
    // Releases before 1.0 wrote "attr".
    for (String key : List.of("attr", "attrs")) {
      json.optional(key).ifPresent(field -> attributes.putAll(field.stringFields()));
    }
    List<Json> inputs = json.required("inputs", "an array").map(Json::items).orElse(List.of());
    Node node = new Node(operator, name, Map.copyOf(attributes), entries(inputs));
    if (node.isVariable() && !inputs.isEmpty()) {
      json.report(Problem.WRONG_FIELD, "a variable that has inputs", "an operator, or no inputs");
    }
    return node;
  }

  private List<Entry> entries(List<Json> items) {
    return items.stream().flatMap(item -> entry(item).stream()).toList();
  }

  /** Only a node that was read before can be referred to, which rules out cycles. */
  private Optional<Entry> entry(Json json) {
    List<Json> parts = json.items();
    if (parts.size() != 2 && parts.size() != 3) {
      json.expected("[node, output] or [node, output, version]");
      return Optional.empty();
    }
    List<Integer> numbers = parts.stream().flatMap(part -> part.integer().stream()).toList();
    if (numbers.size() < parts.size()) {
      return Optional.empty();
    }
    Entry entry = new Entry(numbers.get(0), numbers.get(1));
    if (entry.node() >= nodes.size()) {
      parts.get(0).expected("the index of an earlier node, below " + nodes.size());
    } else if (nodes.get(entry.node()).isVariable() && entry.output() != 0) {
      parts.get(1).expected("0, since a variable has one output");
    }
    return Optional.of(entry);
  }
}
