package dev.typedmx.internal.api.graph;

import dev.typedmx.internal.api.ApiLine;
import dev.typedmx.internal.api.Operators;
import dev.typedmx.internal.api.Operators.Group;
import dev.typedmx.internal.c.Libmxnet;
import dev.typedmx.internal.call.QueueLock;
import dev.typedmx.internal.registry.Registry;
import dev.typedmx.internal.symbol.Graph;
import dev.typedmx.internal.symbol.GraphException;
import dev.typedmx.internal.symbol.Names;
import dev.typedmx.internal.symbol.Node;
import dev.typedmx.internal.symbol.Node.Entry;
import dev.typedmx.internal.symbol.Signature;
import dev.typedmx.internal.symbol.SymbolFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Upgrades a graph, and checks each node against its operator. */
public final class GraphCheck {
  private static final int STATES_STORED_SINCE = 900;

  private final SymbolFile file;
  private final Set<String> known = Set.copyOf(Registry.operatorNames());
  private final Upgrades upgrades;
  private final Map<String, Registry.Operator> operators = new HashMap<>();
  private final Map<Use, Signature> signatures = new HashMap<>();

  private record Use(String op, Map<String, String> parameters, int inputCount) {}

  private GraphCheck(SymbolFile file) {
    this.file = file;
    this.upgrades = new Upgrades(file, known);
  }

  /** A graph that the library can be given, whose nodes have canonical operators and signatures. */
  public static Graph of(SymbolFile file) throws IOException {
    Libmxnet.load(ApiLine.LINE);
    try {
      return QueueLock.usingRegistries(() -> new GraphCheck(file).check(file.graph()));
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
  }

  private Graph check(Graph written) {
    Graph upgraded = upgrades.apply(written);
    upgraded.nodes().forEach(GraphCheck::checkText);
    Set<String> lacking = new TreeSet<>();
    upgraded.nodes().stream()
        .filter(node -> !node.isVariable() && !known.contains(node.op()))
        .forEach(node -> lacking.add(node.op()));
    if (!lacking.isEmpty()) {
      throw fault(
          "this MXNet has no operator named "
              + Names.list(lacking)
              + ". If an operator library defines it, call MX.loadLibrary first.");
    }
    Graph graph = upgraded.map(node -> node.isVariable() ? node : check(node));
    graph.heads().forEach(head -> checkIndex("an output of the graph", head));
    return graph;
  }

  private Node check(Node written) {
    Registry.Operator operator = operators.computeIfAbsent(written.op(), Registry::operator);
    String op = operator.entry().name();
    if (Group.CALLS_PYTHON.has(op)) {
      throw fault(
          "%s runs the Python operator %s, which Java cannot call. Export the model without it."
              .formatted(written, Names.quote(written.attributes().getOrDefault("op_type", op))));
    }
    // The spec has neither the gradients of users' operators nor a GPU build's fused ones.
    if (op.contains("_backward") || op.startsWith("_FusedOp") || Group.ABSENT_GRADIENT.has(op)) {
      throw fault(written + " is a part of the library's own graphs, and cannot be in a model");
    }
    written.inputs().forEach(input -> checkIndex("an input of " + written, input));
    List<Graph> subgraphs = written.subgraphs().stream().map(this::check).toList();
    Node node =
        new Node(
            op, written.name(), written.attributes(), written.inputs(), subgraphs, Signature.PLAIN);
    try {
      Signature signature =
          Subgraphs.areNeededBy(op) ? Subgraphs.check(node) : signature(node, operator);
      return new Node(
          op, node.name(), node.attributes(), allInputs(node, signature), subgraphs, signature);
    } catch (GraphException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Signature signature(Node node, Registry.Operator operator) throws GraphException {
    if (!node.subgraphs().isEmpty()) {
      throw new GraphException(node + " has subgraphs, and its operator takes none");
    }
    Use use = new Use(node.op(), node.parameters(), node.inputs().size());
    Signature signature = signatures.get(use);
    if (signature == null) {
      try {
        Operators.named(node.op())
            .checkParameters(
                node.inputs().isEmpty() ? withKnownExtents(use.parameters()) : use.parameters());
      } catch (IllegalArgumentException e) {
        throw new GraphException(node + ": " + e.getMessage());
      }
      signature = Signatures.of(node, operator);
      signatures.put(use, signature);
    }
    return signature;
  }

  /** In a graph, unlike in a call, the library infers the extents of -1 in a new array's shape. */
  private static Map<String, String> withKnownExtents(Map<String, String> parameters) {
    Map<String, String> known = new HashMap<>(parameters);
    known.computeIfPresent("shape", (key, shape) -> shape.replaceAll("-1\\b", "1"));
    return known;
  }

  /** The oldest files leave auxiliary states out. */
  private List<Entry> allInputs(Node node, Signature signature) throws GraphException {
    List<Entry> inputs = new ArrayList<>(node.inputs());
    for (int i = inputs.size(); i < signature.inputs().size(); i++) {
      if (file.version() >= STATES_STORED_SINCE || !signature.overwritten().contains(i)) {
        throw new GraphException(
            "%s has %s inputs, but needs %s: %s"
                .formatted(node, i, signature.inputs().size(), Names.list(signature.inputs())));
      }
      inputs.add(Node.variable(node.name() + "_" + signature.input(i), Map.of()).output());
    }
    return inputs;
  }

  private static void checkText(Node node) {
    Map<String, String> attributes = node.attributes();
    if (!Stream.of(List.of(node.name()), attributes.keySet(), attributes.values())
        .allMatch(texts -> texts.stream().allMatch(Names::isPortable))) {
      throw fault(
          "the node "
              + Names.quote(node.name())
              + " has control characters or half of a surrogate pair in its name or attributes");
    }
  }

  private static void checkIndex(String what, Entry entry) {
    int count = entry.node().signature().outputs().size();
    if (entry.index() >= count) {
      throw fault(
          "%s is output %s of %s, which has only %s, counted from 0"
              .formatted(what, entry.index(), entry.node(), count));
    }
  }

  private static UncheckedIOException fault(String problem) {
    return new UncheckedIOException(new GraphException(problem));
  }
}
