package dev.typedmx.codegen.symbol;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.typedmx.ArrayType;
import dev.typedmx.codegen.report.Problem;
import dev.typedmx.codegen.report.Report;
import dev.typedmx.codegen.rules.Objection;
import dev.typedmx.codegen.rules.Outcome;
import dev.typedmx.codegen.rules.Rule;
import dev.typedmx.codegen.shapes.Array;
import dev.typedmx.codegen.shapes.Items;
import dev.typedmx.codegen.shapes.Open;
import dev.typedmx.codegen.shapes.Value;
import dev.typedmx.codegen.symbol.ModelClass.Input;
import dev.typedmx.codegen.symbol.ModelClass.Types;
import dev.typedmx.internal.symbol.Graph;
import dev.typedmx.internal.symbol.LossHeads;
import dev.typedmx.internal.symbol.Names;
import dev.typedmx.internal.symbol.Node;
import dev.typedmx.internal.symbol.Node.Entry;
import dev.typedmx.internal.symbol.SymbolFile;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Carries the inputs' declared types through a graph, by the operators' rules.
 *
 * <p>A weight's shape is known only as far as the file notes it, and its dtype never. What does not
 * follow is left unknown: the results of loops, branches and fused nodes, of users' operators, of
 * the few that meant something else to the release that wrote the file, and extents that depend on
 * values.
 */
final class GraphTypes {
  // A longer formula helps no reader, and the notation has a limit.
  private static final int MOST_CHARACTERS = 60;
  private static final int MOST_AXES = 15;
  private static final int MOST_OUTPUTS = 1000;

  private final SymbolFile file;
  private final Graph graph;
  private final Library library;
  private final Report report;
  private final Map<String, Array> inputs = new HashMap<>();
  private final Map<Entry, Array> known = new HashMap<>();

  GraphTypes(SymbolFile file, Library library, Report report) {
    this.file = file;
    this.graph = LossHeads.withoutLabels(file.graph());
    this.library = library;
    this.report = report;
  }

  /** The types of a class with these inputs. What the graph refuses of them is reported. */
  Types follow(List<Input> all, Map<Input, ArrayType> declared) {
    all.forEach(input -> inputs.put(input.variable().name(), Array.ANY));
    declared.forEach(this::declare);
    Set<Node> affected = graph.downstreamOf(inputs::containsKey);
    Map<Node, Integer> outputs = new HashMap<>();
    graph.uses().keySet().forEach(used -> outputs.merge(used.node(), used.index(), Math::max));
    for (Node node : graph.nodes()) {
      if (node.isVariable()) {
        known.put(node.output(), inputs.getOrDefault(node.name(), VariableNotes.ofWeight(node)));
        continue;
      }
      int count = Math.min(MOST_OUTPUTS, requireNonNull(outputs.get(node))) + 1;
      Optional<Objection> objection = visit(node, count, affected);
      if (objection.isPresent()) {
        refuse(declared, node + ": " + objection.get().message(array -> origin(node, array)));
        break;
      }
    }
    return new Types(
        all.stream().map(input -> declared.getOrDefault(input, Types.ANY)).toList(),
        graph.heads().stream().map(head -> brief(typeOf(head)).toType()).toList());
  }

  private void declare(Input input, ArrayType type) {
    Array noted = VariableNotes.ofInput(input.variable());
    if (VariableNotes.contradicts(Array.of(type), noted)) {
      refuse(Map.of(input, type), "its file says that this input is " + noted);
    }
    inputs.put(input.variable().name(), Array.of(type));
  }

  /** Notes a node's results, or gives the objection that the inputs' types are the cause of. */
  private Optional<Objection> visit(Node node, int outputs, Set<Node> affected) {
    Rule rule = library.ruleOf(node, file).orElse(null);
    if (rule == null) {
      return Optional.empty();
    }
    Outcome outcome = apply(rule, node, this::typeOf, outputs);
    if (outcome.objection() != null) {
      // Loading mends some nodes of older files, and refuses the rest in words of its own.
      Function<Entry, Array> undeclared = e -> affected.contains(e.node()) ? Array.ANY : typeOf(e);
      boolean anyway = apply(rule, node, undeclared, outputs).objection() != null;
      return anyway ? Optional.empty() : Optional.of(outcome.objection());
    }
    List<Value> results = Items.from(outcome.result()).entries();
    IntStream.range(0, results.size())
        .filter(i -> results.get(i) instanceof Array)
        .forEach(i -> known.put(new Entry(node, i), settled((Array) results.get(i))));
    return Optional.empty();
  }

  private static Outcome apply(Rule rule, Node node, Function<Entry, Array> types, int outputs) {
    try {
      return rule.applyToNode(
          node.inputs().stream().map(types).toList(), node.parameters(), outputs);
    } catch (RuntimeException e) {
      // A failure of the rules never fails a user's build.
      return new Outcome(Items.ANY, null);
    }
  }

  /** A file may write 0 for an extent that is to be inferred, and an older one () for a shape. */
  private Array settled(Array result) {
    List<Value> extents = result.shape().entries();
    if (extents.isEmpty() && !file.numpyShapes()) {
      return new Array(result.dtype(), Items.ANY);
    }
    return with(result, extent -> extent.isFalse() ? Open.UNKNOWN : extent);
  }

  private static Array brief(Array type) {
    return type.shape().entries().size() > MOST_AXES
        ? new Array(type.dtype(), Items.ANY)
        : with(type, e -> e.toString().length() > MOST_CHARACTERS ? Open.UNKNOWN : e);
  }

  private static Array with(Array type, Function<Value, Value> extent) {
    return new Array(type.dtype(), new Items(type.shape().entries().stream().map(extent).toList()));
  }

  private Array typeOf(Entry entry) {
    return known.getOrDefault(entry, Array.ANY);
  }

  // Two inputs may have equal types, and an objection holds the very ones that it was given.
  @SuppressWarnings("ReferenceEquality")
  private String origin(Node node, Array array) {
    return node.inputs().stream()
        .filter(input -> known.get(input) == array && array != Array.ANY)
        .map(input -> "from " + Names.quote(input.node().name()))
        .findFirst()
        .orElse("");
  }

  private void refuse(Map<Input, ArrayType> declared, String reason) {
    String types =
        declared.entrySet().stream()
            .map(entry -> entry.getKey().javaName() + " = " + entry.getValue())
            .collect(joining(" and "));
    report.add(InputTypes.WHERE, Problem.REFUSED_INPUT, types, reason);
  }
}
